import { count } from "../../schema/wording.ts";
import { openCode } from "../authoring/evidence/code.ts";
import { withCitedPaths } from "../authoring/evidence/paths.ts";
import { pinToHead } from "../authoring/evidence/pin.ts";
import { UsageError } from "../base/text/errors.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { today } from "../catalogue/history/today.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { planVerify, type Verified } from "../code/drift/verify.ts";
import { defineCommand } from "./define.ts";
import { dryRun, ids, operand, option, optionalText, repos, texts } from "./inputs.ts";
import { paint, warning } from "./output/style.ts";

export default defineCommand({
  examples: ['QU-07 --note "Reproduced on 2.4."', "QU-07 --at src/retry.ts:84-85=src/retry.ts:93-94"],
  input: {
    ids: operand("ids", "the findings that you checked against the code", ids),
    note: option("text", "what you saw, kept as an evidence item", optionalText),
    at: option("old=new", "where a citation's changed lines are now; may be repeated", texts.optional()),
    repos,
    dryRun,
  },

  run({ ids, at, repos, dryRun, ...input }, { dir, reload, progress }) {
    progress("Following citations…");
    return changeCatalogue(dir, { reload, dryRun }, (loaded, save) => {
      const note = input.note && citedAtHead(loaded.catalogue, input.note, repos);
      const { files, verified } = planVerify(loaded, { ids, note, places: at, repos, today: today() });
      save(files);
      return verified;
    });
  },

  formats: {
    text: (verified) =>
      verified
        .flatMap((each) => [`${paint("bold", each.id)}  verified on ${each.verifiedOn}`, ...moves(each)])
        .join("\n"),
    json: (verified) => ({ verified }),
  },
  notes: (verified, { dryRun }) => [
    ...verified.flatMap(notPinned),
    `${dryRun ? "Would verify" : "Verified"} ${count(verified.length, "finding")}.`,
  ],

  tool: {
    description:
      "Record that you read the code and an open finding is still there. It pins the citations to the last commit. For a defect that is gone, use `close`.",
    effect: "changes",
    input: (own) => ({
      ...own,
      at: own.at.describe("Where edited lines are now, each as OLD=NEW: src/a.ts:84-85=src/a.ts:93-94."),
    }),
  },
});

function moves({ citations }: Verified): string[] {
  return citations.flatMap(({ cited, to }) => (to && to !== cited ? `  ${cited} → ${to}` : []));
}

function notPinned({ id, citations }: Verified): string[] {
  return citations.flatMap(({ cited, reason }) =>
    reason ? warning(`${id}'s ${cited} was not re-pinned. ${reason}`) : [],
  );
}

/** The note will be pinned to HEAD, and its author counted lines on the disk. */
function citedAtHead(catalogue: Catalogue, note: string, repos?: readonly string[]): string {
  const code = openCode(catalogue, { repos });
  const item = withCitedPaths(code, { kind: "note", text: note });
  // Only the text is kept, so it must name its own files.
  if (item.path || item.repo) return note;
  const { evidence, hasUncommitted } = pinToHead(code, [item]);
  if (hasUncommitted)
    throw new UsageError("The note cites uncommitted lines, and it is pinned to a commit. Commit them first.");
  return evidence[0]?.text ?? note;
}
