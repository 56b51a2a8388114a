/** Which records an open file has to do with, and where. */
import type { Position, Range } from "vscode-languageserver";
import { type Diagnostic, isError } from "../base/text/diagnostic.ts";
import { CONFIG_FILE } from "../catalogue/load/parse-config.ts";
import { findIds } from "../catalogue/model/ids.ts";
import { type CatalogueRecord, findRecord } from "../catalogue/model/model.ts";
import { type CitationAt, findingsAt } from "../code/at/at.ts";
import { isWithin } from "../code/at/place.ts";
import { linesOf, lineText, rangeOfLines, spanAt } from "./positions.ts";
import type { OpenFile } from "./workspace.ts";

export interface Known extends Pick<CitationAt, "state" | "reason"> {
  record: CatalogueRecord;
  /** A finding that is open in this code. */
  isOpen: boolean;
  /** A citation of the whole file or its folder has the first line. */
  range: Range;
  covers: "lines" | "file" | "folder";
}

/** One for each citation of a source file, in the order of `at`. */
export function knownIn(file: OpenFile): Known[] {
  const { catalogue, document, path, repos } = file;
  if (file.own || settingsErrors(file).length > 0) return [];
  const answer = findingsAt(catalogue, { path, text: document.getText(), repos });
  return [...answer.findings, ...answer.decisions].flatMap((found) => {
    const record = findRecord(catalogue, found.id);
    const isOpen = "open" in found && found.open === true;
    return found.citations.flatMap(({ state, reason, start, end, ...cited }): Known[] => {
      const range = rangeOfLines(document, start, end);
      const whole = isWithin(cited.path, answer.path) ? "file" : "folder";
      return record && range ? [{ record, isOpen, state, reason, range, covers: start ? "lines" : whole }] : [];
    });
  });
}

/** One for each record that cites a line of the selection. */
export function knownAt(file: OpenFile, selection: Range): Known[] {
  const { start, end } = linesOf(selection);
  const here = knownIn(file).filter(({ range }) => range.start.line < end && range.end.line >= start - 1);
  return here.filter(({ record }, index) => here.findIndex((other) => other.record === record) === index);
}

/** The record whose id is under the cursor, in a record or in a comment of the code. */
export function recordNamedAt(file: OpenFile, { line, character }: Position): CatalogueRecord | undefined {
  const ids = findIds(lineText(file.document, line)).filter(({ id }) => findRecord(file.catalogue, id));
  const named = spanAt(ids, character);
  const record = named && findRecord(file.catalogue, named.id);
  // In code, `d1` is a variable and not the decision D1.
  return file.own || (named && record && [record.id, ...record.aliases].includes(named.id)) ? record : undefined;
}

/** With these, the roots and statuses in force would be the defaults, and every mark a guess. */
export function settingsErrors({ catalogue, diagnostics }: OpenFile): Diagnostic[] {
  const settings = catalogue.files.find(({ path }) => path === CONFIG_FILE);
  return diagnostics.filter((each) => each.file === settings?.file && isError(each));
}
