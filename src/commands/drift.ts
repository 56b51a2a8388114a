import { z } from "zod";
import { count } from "../../schema/wording.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { requireRecord } from "../catalogue/query/find.ts";
import { findCommits } from "../code/drift/commits.ts";
import { judgeDrift } from "../code/drift/gate.ts";
import { findHiddenSigns, repointKeeping } from "../code/fixes/keep-signs.ts";
import { requireCheckouts } from "../code/tracing/checkout.ts";
import { type Drift, findDrift, isClosedFinding, isLive } from "../code/tracing/drift.ts";
import { defineCommand } from "./define.ts";
import { dryRun, flag, ids, operand, option, repos } from "./inputs.ts";
import { driftJson, driftSummary, driftText } from "./output/drift.ts";
import { warning } from "./output/style.ts";

export default defineCommand({
  examples: ["--fix", "QU-07 --repo ../sdk --to origin/main"],
  input: {
    ids: operand("ids", "only these records", ids.optional()),
    repos,
    to: option("revision", "the revision of the code to follow citations to", z.string().default("HEAD")),
    fix: flag("rewrite the paths, numbers and pins of what has moved"),
    dryRun,
    closed: flag("also report on closed findings, which are never rewritten"),
    verbose: flag("list every citation, intact and unknown ones too"),
    strict: flag("fail unless every citation is intact or fixed"),
  },

  run({ ids, repos, to, closed, ...input }, { dir, progress }) {
    progress("Following citations…");
    return changeCatalogue(dir, { dryRun: !input.fix || input.dryRun }, (loaded, save) => {
      const { catalogue } = loaded;
      const records = ids
        ? [...new Set(ids.map((id) => requireRecord(loaded, id)))]
        : catalogue.records.filter((record) => closed || !isClosedFinding(catalogue, record));
      const checkouts = requireCheckouts(catalogue, repos);
      const drifts = findDrift(catalogue, records, checkouts, to);
      findCommits(drifts);
      const signs = input.fix && findHiddenSigns(catalogue, drifts, checkouts);
      const fix = signs ? repointKeeping(catalogue, drifts, signs) : undefined;
      if (fix) save(fix.changes);

      const live = drifts.filter((drift) => isLive(catalogue, drift));
      const isLeft = (drift: Drift): boolean => drift.state === "moved" && (!fix || fix.left.has(drift));
      return {
        /** Each as it was before any rewriting. */
        drifts,
        fix,
        moved: drifts.filter(({ state, record }) => state === "moved" && !isClosedFinding(catalogue, record)),
        ...judgeDrift(catalogue, drifts),
        unsettled: live.filter((drift) => drift.state === "unknown" || isLeft(drift)),
      };
    });
  },

  formats: {
    text: ({ drifts, fix }, { verbose }) => driftText(drifts, fix, verbose),
    json: ({ drifts, fix }) => driftJson(drifts, fix),
  },
  notes({ drifts, fix, moved, unreadable }, { repos, dryRun }, spell) {
    const isCodeMissing = !repos && drifts.length > 0 && !drifts.some(({ from, lacks }) => from || lacks === "depth");
    const fixed = count(moved.filter((each) => !fix?.left.has(each)).length, "citation");
    const beside = new Set(drifts.filter(({ nearby, closedOn }) => nearby && !closedOn).map(({ record }) => record.id));
    return [
      driftSummary(drifts),
      isCodeMissing &&
        `None was found. If the code is in another repository, name a clone of it with ${spell("repos")}.`,
      unreadable.length > 0 &&
        `The lines of ${count(unreadable.length, "pinned citation")} can't be read at the pin. Correct the path, numbers or pin.`,
      fix && `${dryRun ? "Would re-point" : "Re-pointed"} ${fixed} in ${count(fix.changes.length, "record")}.`,
      !fix && moved.length > 0 && `Add ${spell("fix")} to re-point what has moved.`,
      beside.size > 0 &&
        warning(`Code was edited close to the lines of ${count(beside.size, "record")}. Such an edit may be a fix.`),
    ];
  },
  failed: ({ broken, unreadable, unsettled }, { strict }) =>
    broken.length + unreadable.length > 0 || (strict && unsettled.length > 0),
  blindSpot: ({ blindSpot }) => blindSpot,
});
