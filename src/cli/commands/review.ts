import { type Command, Option } from "commander";
import { GUESS_KINDS } from "../../../schema/guesses.ts";
import { count } from "../../../schema/wording.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type ReviewRequest, reviewGuesses } from "../../commands/review.ts";
import { command, dryRunOption, formatOption, splitIds } from "../command.ts";
import { columns, paint, type Terminal } from "../terminal.ts";

interface Options extends Omit<ReviewRequest, "ids"> {
  format: "text" | "json";
}

export const review = ({ print, printJson, tell }: Terminal): Command =>
  command(
    "review",
    "list what import had to guess, or accept it",
    "--kind unclear-status",
    "--kind cut-title --accept",
    "QU-07 --accept",
  )
    .argument("[ids...]", "only these records")
    .addOption(new Option("--kind <kind>", "only this kind of guess").choices(GUESS_KINDS))
    .option("--accept", "say that the guesses are right, which takes them off the list")
    .addOption(formatOption(["text", "json"]))
    .addOption(dryRunOption())
    .action(async (ids: string[], options: Options) => {
      const guesses = await reviewGuesses({ ...options, ids: splitIds(ids) });
      const total = count(guesses.length, "guess", "guesses");
      if (options.format === "json") printJson({ review: guesses });
      else if (!options.accept) {
        for (const [kind, own] of groupBy(guesses, ({ kind }) => kind))
          print(
            `${paint("bold", own[0]?.reason ?? "")} (${kind})\n${columns(own.map(({ id, value }) => ["", id, value]))}\n`,
          );
      }
      if (guesses.length === 0) tell("Nothing to review.");
      else if (options.accept) tell(`${options.dryRun ? "Would accept" : "Accepted"} ${total}.`);
      else tell(`${total}. Correct one with \`findings set\`, or add --accept.`);
    });
