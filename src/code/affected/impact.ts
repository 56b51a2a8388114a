/** All that `affected` reports about one change. */

import { commonAncestor } from "../../base/git/repository.ts";
import { type Pending, type Snapshot, withSnapshot } from "../../base/git/snapshot.ts";
import { UsageError } from "../../base/text/errors.ts";
import { changesBetween, withRecordsOf } from "../../catalogue/history/between.ts";
import type { Change } from "../../catalogue/history/changes.ts";
import { type Collision, findTakenIds } from "../../catalogue/history/collisions.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { isFixed, isOpen } from "../../catalogue/model/status.ts";
import { type Checkout, requireCommit, SHALLOW_ADVICE } from "../tracing/checkout.ts";
import { closedOn, isLive } from "../tracing/drift.ts";
import type { Cited } from "../tracing/pins.ts";
import { type Affected, findAffected, type Range, type UntouchedSite } from "./affected.ts";
import { type FixClaim, findOpenClaims } from "./claims.ts";

export interface Impact extends Affected, Range {
  catalogue: Catalogue;
  checkout: Checkout;
  /** What it does to the catalogue itself. None when the code is in another repository. */
  changes: Change[];
  claims: FixClaim[];
  /** The ids of its new records that the base has given to others since. Its own record is `theirs`. */
  takenIds: Collision[];
  /** Only the defect sites of findings that it marks as fixed. */
  untouched: UntouchedSite[];
  pending?: Pending;
}

interface Revisions {
  base: string;
  head?: string;
  /** Takes in the code that is staged, or all that is not committed. */
  pending?: Pending;
}

/** Without `head`, the code is that of HEAD, and the records' uncommitted edits count as part of the change. */
export function findImpact(atHand: Catalogue, checkout: Checkout, { base, head, pending }: Revisions): Impact {
  const tip = requireCommit(checkout, head ?? "HEAD");
  const mergeBase = commonAncestor(checkout.top, [requireCommit(checkout, base), tip]);
  if (!mergeBase) {
    throw new UsageError((spell) => {
      const advice = checkout.shallow
        ? SHALLOW_ADVICE
        : `Give ${spell("base")} the branch that the change will be merged into.`;
      return `${base} and ${head ?? "HEAD"} have no commit in common. ${advice}`;
    });
  }

  const range = { base: mergeBase, head: tip };
  const isWithCode = checkout.cataloguePrefix !== undefined;
  const isUnmerged = head !== undefined && commonAncestor(checkout.top, [requireCommit(checkout, "HEAD"), tip]) !== tip;
  const catalogue = isWithCode && isUnmerged ? withRecordsOf(atHand, mergeBase, tip) : atHand;
  const changes = isWithCode ? changesBetween(catalogue, mergeBase, head && tip) : [];
  const commits = { base: mergeBase, ours: requireCommit(checkout, base), theirs: tip };
  const folder = { top: checkout.top, prefix: checkout.cataloguePrefix ?? "" };
  const takenIds = isWithCode ? findTakenIds(folder, commits, head ? undefined : atHand) : [];
  const claims = findOpenClaims(catalogue, checkout.top, range, changes);
  const affectedUpTo = (end: Snapshot): Affected => findAffected(catalogue, checkout, mergeBase, end);
  const { top } = checkout;
  const affected = pending ? withSnapshot(top, pending, affectedUpTo) : affectedUpTo({ top, commit: tip });
  const untouched = affected.untouched.filter(isDeclaredFixed(catalogue, changes));
  return { catalogue, checkout, ...range, pending, ...affected, untouched, changes, claims, takenIds };
}

/** Whether the change marks a site's finding as fixed, in the code that the site lies in. */
function isDeclaredFixed(catalogue: Catalogue, changes: readonly Change[]): (site: Cited) => boolean {
  const { config } = catalogue;
  const fixes = changes.filter(
    ({ field, from, to }) => field === "status" && isOpen(config, String(from)) && isFixed(config, String(to)),
  );
  return (site) =>
    fixes.some(
      ({ id, runtime }) =>
        id === site.record.id && !isLive(catalogue, site) && (!runtime || closedOn(catalogue, site)?.includes(runtime)),
    );
}
