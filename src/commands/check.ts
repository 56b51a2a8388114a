import { posix } from "node:path";
import { count } from "../../schema/wording.ts";
import { derive } from "../base/cache/cache.ts";
import { findRepository } from "../base/git/repository.ts";
import { type Diagnostic, isError } from "../base/text/diagnostic.ts";
import { checkCatalogue } from "../catalogue/rules/check.ts";
import { defineCommand } from "./define.ts";
import { flag, noFlag } from "./inputs.ts";
import { type Annotation, githubReport, gitlabReport } from "./output/annotations.ts";
import { diagnosticsNote } from "./output/diagnostics.ts";

export default defineCommand({
  examples: ["--strict", "--format gitlab > code-quality.json"],
  input: { strict: flag("fail on warnings too"), errorsFirst: noFlag(flag("list errors before warnings")) },

  run({ errorsFirst }, { load, progress }) {
    const loaded = load();
    progress("Checking the catalogue…");
    const { catalogue } = loaded;
    const diagnostics = [...derive(catalogue.cache, loaded, checkCatalogue)];
    if (errorsFirst) diagnostics.sort((a, b) => Number(isError(b)) - Number(isError(a)));
    return { catalogue, diagnostics };
  },

  formats: {
    text: ({ diagnostics }) => diagnosticsNote(diagnostics),
    json: ({ diagnostics }) => ({ diagnostics }),
    gitlab: ({ diagnostics }) => gitlabReport(fromRepositoryTop(diagnostics)),
    github: ({ diagnostics }) => githubReport(fromRepositoryTop(diagnostics)),
  },
  notes({ catalogue: { findings, decisions }, diagnostics }) {
    const errors = diagnostics.filter(isError).length;
    const tally = `${count(errors, "error")}, ${count(diagnostics.length - errors, "warning")}`;
    const outcome = diagnostics.length > 0 ? tally : "no problems";
    return [`${count(findings.length, "finding")} and ${count(decisions.length, "decision")}: ${outcome}.`];
  },
  failed: ({ diagnostics }, { strict }) => diagnostics.some((each) => strict || isError(each)),

  tool: {
    description:
      "Validate the catalogue, as CI does. Errors come first. Call it after you edit a record's file yourself.",
    effect: "reads",
    input: () => ({}),
    prepare: () => ({ errorsFirst: true }),
  },
});

/** A code host places a note by the file's path in the repository, wherever the job ran. */
function fromRepositoryTop(diagnostics: Diagnostic[]): Annotation[] {
  const prefix = findRepository(".")?.prefix ?? "";
  return diagnostics.map((diagnostic) => ({ ...diagnostic, file: posix.join(prefix, diagnostic.file) }));
}
