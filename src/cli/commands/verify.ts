import type { Command } from "commander";
import { count } from "../../../schema/wording.ts";
import { verifyFindings } from "../../commands/verify.ts";
import { type CommonOptions, collect, command, dryRunOption, formatOption, splitIds } from "../command.ts";
import { repoOption } from "../repo-option.ts";
import { paint, type Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  note?: string;
  at?: string[];
  repo?: string[];
  format: "text" | "json";
  dryRun?: boolean;
}

export const verify = ({ print, printJson, progress, tell, warn }: Terminal): Command =>
  command(
    "verify",
    "record that findings are still there, and pin their citations to today's code",
    'QU-07 --note "Reproduced on 2.4."',
    "QU-07 --at src/retry.ts:84-85=src/retry.ts:93-94",
  )
    .argument("<ids...>", "the findings that you checked against the code")
    .option("--note <text>", "what you saw, kept as an evidence item")
    .option("--at <old=new>", "where a citation's changed lines are now; may be repeated", collect)
    .addOption(repoOption())
    .addOption(formatOption(["text", "json"]))
    .addOption(dryRunOption())
    .action(async (typed: string[], { dir, note, at, repo, format, dryRun }: Options) => {
      progress("Following citations…");
      const ids = splitIds(typed);
      const { verified } = await verifyFindings({ dir, ids, note, places: at, repos: repo, dryRun });

      if (format === "json") printJson({ verified });
      for (const { id, verifiedOn, citations } of verified) {
        const moves = citations
          .filter(({ cited, to }) => to && to !== cited)
          .map(({ cited, to }) => `  ${cited} → ${to}`);
        if (format === "text") print([`${paint("bold", id)}  verified on ${verifiedOn}`, ...moves].join("\n"));
        for (const { cited, reason } of citations) if (reason) warn(`${id}'s ${cited} was not re-pinned. ${reason}`);
      }
      tell(`${dryRun ? "Would verify" : "Verified"} ${count(verified.length, "finding")}.`);
    });
