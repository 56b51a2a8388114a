import type { Command } from "commander";
import { openCatalogue } from "../../catalogue/query/find.ts";
import { today } from "../../history/today.ts";
import { saveChanges } from "../../operations/save.ts";
import { readReports } from "../../proof/junit.ts";
import { reopen } from "../../proof/reopen.ts";
import { judgeFindings } from "../../proof/verdicts.ts";
import { type CommonOptions, command, dryRunOption, formatOption } from "../command.ts";
import { proofJson, proofSummary, proofText } from "../reporters/proof.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  format: "text" | "json";
  apply?: boolean;
  dryRun?: boolean;
  strict?: boolean;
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
    .option("--strict", "fail on an unproven fix or an unaccounted failure too")
    .addOption(dryRunOption())
    .addOption(formatOption(["text", "json"]))
    .action((reports: string[], { dir, format, apply, dryRun, strict }: Options) => {
      progress("Reading the catalogue…");
      const catalogue = openCatalogue(dir);
      progress("Reading the test results…");
      const results = readReports(reports);
      if (results.length === 0) warn("The reports hold no tests.");

      const proof = judgeFindings(catalogue, results);
      const regressed = proof.judgements.filter(({ verdict }) => verdict === "regressed");
      const ids = regressed.map(({ finding }) => finding.id);
      if (apply) {
        const changes = regressed.map((judgement) => reopen(catalogue, judgement, today()));
        saveChanges(catalogue, changes, dryRun);
      }

      if (format === "json") printJson(proofJson(proof, apply ? ids : []));
      else if (proof.judgements.length + proof.unaccounted.length > 0) print(`${proofText(proof)}\n`);
      tell(proofSummary(proof));
      if (ids.length > 0 && apply) tell(`${dryRun ? "Would reopen" : "Reopened"} ${ids.join(", ")}.`);
      if (ids.length > 0 && !apply) tell(`Add --apply to reopen ${ids.join(", ")}.`);

      const hasGaps = proof.unaccounted.length > 0 || proof.judgements.some(({ verdict }) => verdict === "unproven");
      if (ids.length > 0 || (strict && hasGaps)) fail();
    });
