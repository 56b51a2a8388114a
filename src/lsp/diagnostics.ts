/** What an editor underlines: the marks in a source file, and `check`'s problems in a file of the catalogue. */
import { type Diagnostic, DiagnosticSeverity, Range } from "vscode-languageserver";
import { catalogueFile } from "../catalogue/load/read-files.ts";
import { checkCatalogue } from "../catalogue/rules/check.ts";
import { knownIn } from "./known.ts";
import type { OpenFile } from "./workspace.ts";

const SOURCE = "findings";
const LEVELS = { error: DiagnosticSeverity.Error, warning: DiagnosticSeverity.Warning };
const DOUBTS = {
  intact: "",
  moved: "",
  changed: " (the cited lines were edited)",
  gone: " (the cited lines were deleted)",
  unknown: " (the lines may have moved)",
};

export function diagnosticsOf(file: OpenFile): Diagnostic[] {
  return file.own ? problemsOf(file, file.own) : marksOf(file);
}

/** A finding on a folder would mark every file in it, and so gets no mark. */
function marksOf(file: OpenFile): Diagnostic[] {
  const marks = new Map<string, Diagnostic>();
  for (const { record, isOpen, covers, range, state } of knownIn(file)) {
    if (record.type !== "finding" || !isOpen || covers === "folder") continue;
    const uri = file.uriOf(record.source.file);
    const note = covers === "file" ? " (the whole file)" : DOUBTS[state];
    marks.set(`${record.id} ${range.start.line} ${range.end.line}`, {
      range,
      severity: DiagnosticSeverity.Hint,
      source: SOURCE,
      code: record.id,
      codeDescription: { href: uri },
      message: `${record.id} ${record.severity}: ${record.title.replace(/\s+/g, " ")}${note}`,
    });
  }
  return [...marks.values()];
}

function problemsOf(file: OpenFile, path: string): Diagnostic[] {
  const name = catalogueFile(file.catalogue.dir, path, "").file;
  const problems = checkCatalogue(file.withUnsaved(), new Set([name]));
  return problems.map(({ line, column, excerpt, severity, rule, message }) => {
    const range = Range.create(line - 1, column - 1, line - 1, column - 1 + (excerpt?.length ?? 1));
    return { range, severity: LEVELS[severity], source: SOURCE, code: rule, message };
  });
}
