/** A new pin would hide the commits behind it, so those that may be a fix go into `maybeFixedIn` in the same write. */
import { recordParser } from "../../catalogue/load/parse-record.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { editRecord } from "../../catalogue/write/edit-record.ts";
import { type Repointing, repoint } from "../drift/repoint.ts";
import { type Checkout, shortHash } from "../tracing/checkout.ts";
import { type Drift, isClosedFinding } from "../tracing/drift.ts";
import { type FixCommit, isNamedIn } from "./fix-commit.ts";
import { findFixSigns } from "./signs.ts";

type CommitsByFinding = Map<Finding, readonly FixCommit[]>;

export function repointKeeping(
  catalogue: Catalogue,
  drifts: readonly Drift[],
  commits: CommitsByFinding,
): Repointing & { repointed: string[] } {
  const { changes, left } = repoint(catalogue, drifts);
  const texts = new Map(changes.map(({ path, text }) => [path, text]));
  const repointed = catalogue.records.filter(({ source }) => texts.has(source.path)).map(({ id }) => id);

  const parse = recordParser(catalogue.config);
  for (const [{ source, maybeFixedIn }, own] of commits) {
    const added = own.filter((commit) => !isNamedIn(maybeFixedIn, commit)).map(({ hash }) => shortHash(hash));
    const record = added.length > 0 && parse({ ...source, text: texts.get(source.path) ?? source.text }).record;
    const value = [...new Set([...maybeFixedIn, ...added])];
    if (record) texts.set(source.path, editRecord(record, [{ path: ["maybeFixedIn"], value }]).text);
  }
  return { changes: Array.from(texts, ([path, text]) => ({ path, text })), left, repointed };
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
