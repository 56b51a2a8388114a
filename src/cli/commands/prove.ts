import type { Command } from "commander";
import { proveFindings } from "../../commands/prove.ts";
import { type CommonOptions, command, dryRunOption, formatOption } from "../command.ts";
import { describeUnchecked, proofJson, proofSummary, proofText } from "../reporters/proof.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  format: "text" | "json";
  apply?: boolean;
  dryRun?: boolean;
  strict?: boolean;
  partial?: boolean;
}

export const prove = ({ print, printJson, progress, tell, warn, fail }: Terminal): Command =>
  command(
    "prove",
    "judge findings by test results, and fail if a fixed one has regressed",
    "junit.xml",
    "reports/ --apply",
  )
    .argument("<junit.xml...>", "JUnit reports: files, folders or globs")
    .option("--apply", "reopen regressed findings, with the failure as evidence")
    .option("--partial", "the reports hold only some of the tests, so a fix's test may be absent or skipped")
    .option("--strict", "also fail on a fix that names no proof, and on an unaccounted failure")
    .addOption(dryRunOption())
    .addOption(formatOption(["text", "json"]))
    .action(async (reports: string[], { dir, format, apply, dryRun, strict, partial }: Options) => {
      progress("Reading the test results and the catalogue…");
      const proof = await proveFindings({ dir, reports, apply, dryRun, strict, partial, warn });
      const { regressed, unclear, unchecked } = proof;

      if (format === "json") printJson(proofJson(proof, apply ? regressed : []));
      else if (proof.judgements.length + proof.unaccounted.length > 0) print(`${proofText(proof)}\n`);
      tell(proofSummary(proof));
      if (regressed.length > 0 && apply) tell(`${dryRun ? "Would reopen" : "Reopened"} ${regressed.join(", ")}.`);
      if (regressed.length > 0 && !apply) tell(`Add --apply to reopen ${regressed.join(", ")}.`);
      if (unclear.length > 0)
        tell(
          `The report hides a failure that may be a regression of ${unclear.join(", ")}. Read the runner's own output.`,
        );
      if (unchecked.length > 0) tell(describeUnchecked(proof, partial));
      if (!proof.passed) fail();
    });
