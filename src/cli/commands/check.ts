import { posix } from "node:path";
import type { Command } from "commander";
import { count } from "../../../schema/wording.ts";
import { loadCatalogue } from "../../catalogue/load/load.ts";
import { findRepository } from "../../git/repository.ts";
import { checkCatalogue } from "../../rules/check.ts";
import { type Diagnostic, isError } from "../../text/diagnostic.ts";
import { type CommonOptions, command, formatOption } from "../command.ts";
import { type Annotation, githubReport, gitlabReport } from "../reporters/annotations.ts";
import { diagnosticsText } from "../reporters/diagnostics-text.ts";
import { print, printData, printJson, progress, tell } from "../terminal.ts";

const REPORTERS = {
  text: (diagnostics) => diagnostics.length > 0 && print(`${diagnosticsText(diagnostics)}\n`),
  json: (diagnostics) => printJson({ diagnostics }),
  gitlab: (diagnostics) => printJson(gitlabReport(fromRepositoryTop(diagnostics))),
  github: (diagnostics) => printData(githubReport(fromRepositoryTop(diagnostics))),
} satisfies Record<string, (diagnostics: Diagnostic[]) => unknown>;

interface Options extends CommonOptions {
  format: keyof typeof REPORTERS;
  strict?: boolean;
}

export const check: Command = command(
  "check",
  "report every problem in the catalogue",
  "--strict",
  "--format gitlab > code-quality.json",
)
  .addOption(formatOption(Object.keys(REPORTERS)))
  .option("--strict", "fail on warnings too")
  .action(({ dir, format, strict }: Options) => {
    progress("Checking the catalogue…");
    const loaded = loadCatalogue(dir);
    const diagnostics = checkCatalogue(loaded);
    REPORTERS[format](diagnostics);

    const { findings, decisions } = loaded.catalogue;
    const errors = diagnostics.filter(isError).length;
    const outcome = diagnostics.length
      ? `${count(errors, "error")}, ${count(diagnostics.length - errors, "warning")}`
      : "no problems";
    tell(`${count(findings.length, "finding")} and ${count(decisions.length, "decision")}: ${outcome}.`);
    if (errors > 0 || (strict && diagnostics.length > 0)) process.exitCode = 1;
  });

/** A code host places a note by the file's path in the repository, wherever the job ran. */
function fromRepositoryTop(diagnostics: Diagnostic[]): Annotation[] {
  const prefix = findRepository(".")?.prefix ?? "";
  return diagnostics.map((diagnostic) => ({ ...diagnostic, file: posix.join(prefix, diagnostic.file) }));
}
