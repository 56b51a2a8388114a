/** How two versions of a record differ. */
import { isDeepStrictEqual } from "node:util";
import type { Commit } from "../../base/git/log.ts";
import { effectiveFields } from "../model/status.ts";
import { dayOf } from "./calendar.ts";
import type { Version } from "./versions.ts";

export interface FieldChange {
  /** A field's name, `body`, `added` or `removed`. */
  field: string;
  /** Null for an absent value. For `added` and `removed`, the other side is the record's title. */
  from: unknown;
  to: unknown;
  /** Set for a change under `byRuntime`. The values are then those in force on that runtime. */
  runtime?: string;
}

/** What one commit did to one record. */
export interface RecordEdit {
  /** The record's id today, whatever it was then. */
  id: string;
  before?: Version;
  after?: Version;
  changes: FieldChange[];
  /** Absent while it is not committed. */
  commit?: Commit;
  /** It came in with a whole register, and so is not reported on its own. */
  imported?: boolean;
}

/** A change as `triage` and `affected` give it in JSON. These names are a public contract. */
export interface Change extends FieldChange {
  id: string;
  /** These three are null while it is not committed. */
  date: string | null;
  commit: string | null;
  author: string | null;
}

export function changesOf({ id, changes, commit }: RecordEdit): Change[] {
  const origin = {
    date: commit ? dayOf(commit.time) : null,
    commit: commit?.hash ?? null,
    author: commit?.author ?? null,
  };
  return changes.map((change) => ({ id, ...change, ...origin }));
}

export function compareVersions(before: Version | undefined, after: Version | undefined): FieldChange[] {
  if (!before) return after ? [{ field: "added", from: null, to: after.title }] : [];
  if (!after) return [{ field: "removed", from: before.title, to: null }];

  // The alias that a renumbering leaves behind is part of the change of id.
  const aliases = before.id === after.id ? after.aliases : after.aliases.filter((alias) => alias !== before.id);
  const own = compareFields(before, { ...after, aliases }).filter(({ field }) => field !== "byRuntime");
  if (before.type !== "finding" || after.type !== "finding") return own;

  const runtimes = new Set([...Object.keys(before.byRuntime), ...Object.keys(after.byRuntime)]);
  const onRuntimes = [...runtimes].flatMap((runtime) => {
    const overridden = { ...before.byRuntime[runtime], ...after.byRuntime[runtime] };
    return compareFields(effectiveFields(before, runtime), effectiveFields(after, runtime))
      .filter(({ field }) => field in overridden)
      .map((change) => ({ ...change, runtime }));
  });
  return [...own, ...onRuntimes];
}

function compareFields(before: Record<string, unknown>, after: Record<string, unknown>): FieldChange[] {
  return Object.keys({ ...after, ...before })
    .filter((field) => !isSameValue(before[field] ?? null, after[field] ?? null))
    .map((field) => ({ field, from: before[field] ?? null, to: after[field] ?? null }));
}

/** A list of words is a set. */
function isSameValue(a: unknown, b: unknown): boolean {
  const inAnyOrder = (value: unknown): unknown =>
    Array.isArray(value) && typeof value[0] === "string" ? new Set(value) : value;
  return a === b || isDeepStrictEqual(inAnyOrder(a), inAnyOrder(b));
}

/** Whether it only brings citations up to date with the code, which says nothing new about the record. */
export function isRepointing({ field, from, to }: FieldChange): boolean {
  const withoutPlaces = (items: unknown): string[] =>
    (items as Version["evidence"]).map(({ kind, text }) => `${kind} ${text.replace(/[\w@$./-]+/g, blankIfPlace)}`);
  return (
    field === "commit" ||
    field === "maybeFixedIn" ||
    (field === "evidence" && isDeepStrictEqual(withoutPlaces(from), withoutPlaces(to)))
  );
}

function blankIfPlace(word: string): string {
  return /\/|\.\w|^L?\d/.test(word) ? "" : word;
}
