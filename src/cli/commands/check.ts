import { posix } from "node:path";
import type { Command } from "commander";
import { count } from "../../../schema/wording.ts";
import { openCache } from "../../base/cache/open.ts";
import { findRepository } from "../../base/git/repository.ts";
import { type Diagnostic, isError } from "../../base/text/diagnostic.ts";
import { loadCatalogue } from "../../catalogue/load/load.ts";
import { checkCatalogue } from "../../catalogue/rules/check.ts";
import { type CommonOptions, command, formatOption } from "../command.ts";
import { type Annotation, githubReport, gitlabReport } from "../reporters/annotations.ts";
import { diagnosticsText } from "../reporters/diagnostics-text.ts";
import type { Terminal } from "../terminal.ts";

const FORMATS = ["text", "json", "gitlab", "github"] as const;

interface Options extends CommonOptions {
  format: (typeof FORMATS)[number];
  strict?: boolean;
}

export const check = ({ print, printData, printJson, progress, tell, fail, warn }: Terminal): Command =>
  command("check", "report every problem in the catalogue", "--strict", "--format gitlab > code-quality.json")
    .addOption(formatOption(FORMATS))
    .option("--strict", "fail on warnings too")
    .action(({ dir, format, strict }: Options) => {
      progress("Checking the catalogue…");
      const loaded = loadCatalogue(dir, openCache(dir, warn));
      const diagnostics = checkCatalogue(loaded);
      const reporters = {
        text: () => diagnostics.length > 0 && print(`${diagnosticsText(diagnostics)}\n`),
        json: () => printJson({ diagnostics }),
        gitlab: () => printJson(gitlabReport(fromRepositoryTop(diagnostics))),
        github: () => printData(githubReport(fromRepositoryTop(diagnostics))),
      };
      reporters[format]();

      const { findings, decisions } = loaded.catalogue;
      const errors = diagnostics.filter(isError).length;
      const outcome = diagnostics.length
        ? `${count(errors, "error")}, ${count(diagnostics.length - errors, "warning")}`
        : "no problems";
      tell(`${count(findings.length, "finding")} and ${count(decisions.length, "decision")}: ${outcome}.`);
      if (errors > 0 || (strict && diagnostics.length > 0)) fail();
    });

/** A code host places a note by the file's path in the repository, wherever the job ran. */
function fromRepositoryTop(diagnostics: Diagnostic[]): Annotation[] {
  const prefix = findRepository(".")?.prefix ?? "";
  return diagnostics.map((diagnostic) => ({ ...diagnostic, file: posix.join(prefix, diagnostic.file) }));
}
