/** Commit messages that say `Fixes QU-07` while the record stays open. */

import { readLog } from "../../base/git/log.ts";
import type { Change } from "../../catalogue/history/changes.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { isOpen, isOpenAnywhere } from "../../catalogue/model/status.ts";
import { claimedIn } from "../fixes/claims.ts";
import type { Range } from "./affected.ts";

export interface FixClaim {
  finding: Finding;
  commit: string;
}

/** A change that closes the finding, or closes it on one runtime, bears its claim out. */
export function findOpenClaims(
  catalogue: Catalogue,
  top: string,
  range: Range,
  changes: readonly Change[],
): FixClaim[] {
  const { config } = catalogue;
  const closings = changes.filter(({ field, to }) => field === "status" && !isOpen(config, String(to)));
  const closed = new Set(closings.map(({ id }) => id));

  const claims = new Map<Finding, FixClaim>();
  for (const { hash: commit, message } of readLog(top, ["--reverse"], { tips: [range.head], since: range.base })) {
    for (const finding of claimedIn(catalogue, message)) {
      if (isOpenAnywhere(config, finding) && !closed.has(finding.id)) claims.set(finding, { finding, commit });
    }
  }
  return [...claims.values()];
}
