import { posix } from "node:path";
import { count } from "../../schema/wording.ts";
import { derive } from "../base/cache/cache.ts";
import { findRepository } from "../base/git/repository.ts";
import { type Diagnostic, isError } from "../base/text/diagnostic.ts";
import { checkCatalogue } from "../catalogue/rules/check.ts";
import { defineCommand } from "./define.ts";
import { flag } from "./inputs.ts";
import { type Annotation, githubReport, gitlabReport } from "./output/annotations.ts";
import { diagnosticLine } from "./output/brief.ts";
import { diagnosticsNote } from "./output/diagnostics.ts";

export default defineCommand({
  examples: ["--strict", "--format gitlab > code-quality.json"],
  input: { strict: flag("fail on warnings too") },

  run(_, { load, progress }) {
    const loaded = load();
    progress("Checking the catalogue…");
    const { catalogue } = loaded;
    return { catalogue, diagnostics: derive(catalogue.cache, loaded, checkCatalogue) };
  },

  formats: {
    text: ({ diagnostics }) => diagnosticsNote(diagnostics),
    json: ({ diagnostics }) => ({ diagnostics }),
    gitlab: ({ diagnostics }) => gitlabReport(fromRepositoryTop(diagnostics)),
    github: ({ diagnostics }) => githubReport(fromRepositoryTop(diagnostics)),
  },
  notes({ catalogue: { findings, decisions }, diagnostics }) {
    const outcome = diagnostics.length > 0 ? tally(diagnostics) : "no problems";
    return [`${count(findings.length, "finding")} and ${count(decisions.length, "decision")}: ${outcome}.`];
  },
  failed: ({ diagnostics }, { strict }) => diagnostics.some((each) => strict || isError(each)),

  tool: {
    description:
      "Validate the catalogue, as CI does. Errors come first. Call it after you edit a record's file yourself.",
    effect: "reads",
    input: () => ({}),
    answer: ({ diagnostics }) => ({
      head: [`${tally(diagnostics)}.`],
      items: diagnostics.toSorted((a, b) => Number(isError(b)) - Number(isError(a))).map(diagnosticLine),
    }),
  },
});

function tally(diagnostics: Diagnostic[]): string {
  const errors = diagnostics.filter(isError).length;
  return `${count(errors, "error")}, ${count(diagnostics.length - errors, "warning")}`;
}

/** A code host places a note by the file's path in the repository, wherever the job ran. */
function fromRepositoryTop(diagnostics: Diagnostic[]): Annotation[] {
  const prefix = findRepository(".")?.prefix ?? "";
  return diagnostics.map((diagnostic) => ({ ...diagnostic, file: posix.join(prefix, diagnostic.file) }));
}
