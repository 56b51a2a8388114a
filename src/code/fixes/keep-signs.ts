/** A new pin would hide the commits behind it, so those that may be a fix go into `maybeFixedIn` in the same write. */
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import type { YamlEdit } from "../../catalogue/write/edit-record.ts";
import { type Repointing, repoint } from "../drift/repoint.ts";
import { type Checkout, shortHash } from "../tracing/checkout.ts";
import { type Drift, isClosedFinding } from "../tracing/drift.ts";
import { type FixCommit, isNamedIn } from "./fix-commit.ts";
import { findFixSigns } from "./signs.ts";

type CommitsByFinding = Map<Finding, readonly FixCommit[]>;

export function repointKeeping(catalogue: Catalogue, drifts: readonly Drift[], commits: CommitsByFinding): Repointing {
  const edits = new Map<Finding, YamlEdit[]>();
  for (const [finding, own] of commits) {
    const added = own.filter((commit) => !isNamedIn(finding.maybeFixedIn, commit)).map(({ hash }) => shortHash(hash));
    const value = [...new Set([...finding.maybeFixedIn, ...added])];
    if (added.length > 0) edits.set(finding, [{ path: ["maybeFixedIn"], value }]);
  }
  return repoint(catalogue, drifts, ({ state }) => state === "moved", edits);
}

/** The commits that re-pointing these citations would hide. */
export function findHiddenSigns(
  catalogue: Catalogue,
  drifts: readonly Drift[],
  checkouts: readonly Checkout[],
): CommitsByFinding {
  const moving = new Set(drifts.filter(({ state }) => state === "moved").map(({ record }) => record));
  const open = [...new Set(drifts.map(({ record }) => record))].filter(
    (record): record is Finding => record.type === "finding" && !isClosedFinding(catalogue, record),
  );
  const hidden: CommitsByFinding = new Map();
  for (const [finding, { claims, sites }] of findFixSigns(catalogue, moving.size > 0 ? open : [], drifts, checkouts)) {
    const beside = sites.flatMap(({ edits }) => edits.filter(({ kind }) => kind === "adjacent" || kind === "function"));
    if (moving.has(finding)) hidden.set(finding, [...claims, ...beside]);
  }
  return hidden;
}
