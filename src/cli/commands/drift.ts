import type { Command } from "commander";
import { count } from "../../../schema/wording.ts";
import { openCatalogue, requireRecord } from "../../catalogue/query/find.ts";
import { findCommits } from "../../drift/commits.ts";
import { repoint } from "../../drift/repoint.ts";
import { saveChanges } from "../../operations/save.ts";
import { requireCheckouts } from "../../tracing/checkout.ts";
import { findDrift, isBroken, isHistory } from "../../tracing/drift.ts";
import { type CommonOptions, command, dryRunOption, formatOption } from "../command.ts";
import { repoOption } from "../repo-option.ts";
import { driftJson, driftSummary, driftText } from "../reporters/drift.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  format: "text" | "json";
  repo?: string[];
  to: string;
  fix?: boolean;
  dryRun?: boolean;
  closed?: boolean;
  verbose?: boolean;
  strict?: boolean;
}

export const drift = ({ print, printJson, progress, tell, fail }: Terminal): Command =>
  command(
    "drift",
    "follow each cited line from its pinned commit to today's code",
    "--fix",
    "QU-07 --repo ../sdk --to origin/main",
  )
    .argument("[ids...]", "only these records")
    .addOption(repoOption())
    .option("--to <revision>", "the revision of the code to follow citations to", "HEAD")
    .option("--fix", "rewrite the paths, numbers and pins of what has moved")
    .addOption(dryRunOption())
    .option("--closed", "also report on closed findings, which are never rewritten")
    .option("--verbose", "list every citation, intact and unknown ones too")
    .option("--strict", "fail unless every citation is intact or fixed")
    .addOption(formatOption(["text", "json"]))
    .action((ids: string[], options: Options) => {
      progress("Reading the catalogue…");
      const catalogue = openCatalogue(options.dir);
      const usual = catalogue.records.filter((record) => options.closed || !isHistory(catalogue, record));
      const records =
        ids.length > 0 ? [...new Set(ids.map((id) => requireRecord({ catalogue, diagnostics: [] }, id)))] : usual;
      progress("Following citations…");
      const drifts = findDrift(catalogue, records, requireCheckouts(catalogue, options.repo), options.to);
      findCommits(drifts);
      const fix = options.fix ? repoint(catalogue, drifts) : undefined;
      if (fix) saveChanges(catalogue, fix.changes, options.dryRun);

      const text = options.format === "text" ? driftText(drifts, fix, options.verbose ?? false) : "";
      if (text) print(`${text}\n`);
      if (options.format === "json") printJson(driftJson(drifts, fix));
      tell(driftSummary(drifts));
      if (!options.repo && drifts.length > 0 && !drifts.some(({ from }) => from))
        tell("None was found. If the code is in another repository, name a clone of it with --repo.");

      const live = drifts.filter(({ record }) => !isHistory(catalogue, record));
      const moved = live.filter(({ state }) => state === "moved");
      const fixed = fix ? moved.filter((each) => !fix.left.has(each)) : [];
      if (fix) {
        const verb = options.dryRun ? "Would re-point" : "Re-pointed";
        tell(`${verb} ${count(fixed.length, "citation")} in ${count(fix.changes.length, "record")}.`);
      } else if (moved.length > 0) tell("Add --fix to re-point what has moved.");

      const isUntidy = fixed.length < moved.length || live.some(({ state }) => state === "unknown");
      if (live.some(isBroken) || (options.strict && isUntidy)) fail();
    });
