/** Where a change comes closest to each citation. Citations are followed to its base first, so old numbers meet its diff. */
import type { Snapshot } from "../../base/git/snapshot.ts";
import { compareTrees, type Hunk, readHunks, type TreeChange } from "../../base/git/trees.ts";
import { type Checkout, eachText, readSources, type Sources } from "../tracing/checkout.ts";
import { findNearbyEdit, type NearbyEdit } from "../tracing/nearby.ts";
import { type Cited, type Pinning, pinCitations } from "../tracing/pins.ts";
import { blockOf, trimmedLines } from "../tracing/source-text.ts";
import { type CodeRange, openTarget, submoduleOf } from "../tracing/target.ts";
import { isBroken, type Trace } from "../tracing/trace.ts";
import { traceCitations } from "../tracing/trace-citations.ts";

export interface Contact {
  touch: "lines" | "file";
  /** Only where `touch` is `file`. */
  nearby?: NearbyEdit;
  /** Where a reviewer finds it after the change, from the top of the repository. */
  at: { path: string; line: number };
}

/** A citation with no pin is taken as it stands on each side. */
export interface Compared extends Cited, Pinning {
  before: Trace;
  /** Only if the base lacks the lines and the change may bring them, or they lie in a submodule. */
  after?: Trace;
  contact?: Contact;
}

/** By their path on each side of the change. */
type ChangedFiles = Record<"before" | "after", Map<string, TreeChange & { hunks: Hunk[] }>> & { texts: Sources };

/** `end` is the code after the change. */
export function compareWithChange(checkout: Checkout, sites: Cited[], base: string, end: Snapshot): Compared[] {
  const [atBase, atEnd] = [openTarget(checkout, base), { ...checkout, top: end.top }];
  const pinned = pinCitations(checkout, sites).map((pinning, index) => ({ ...(sites[index] as Cited), ...pinning }));
  const compared = traceCitations(atBase, pinned).map((before, index) => ({ ...pinned[index], before }) as Compared);

  // What the base lacks, the change may bring: new code that a new finding cites, or the lines that a fix removed.
  const isInSubmodule = ({ to }: Trace): boolean => submoduleOf(atBase, to?.path ?? "") !== undefined;
  const absent = compared.filter(({ pin, before }) => !(before.to || (!pin && before.from)) || isInSubmodule(before));
  const changes = compareTrees(end.top, [base], end.commit, { renames: true }).flat();
  const sought = selectRestorable(atEnd, absent, changes);
  const traces = sought.length > 0 ? traceCitations(openTarget(atEnd, end.commit), sought) : [];
  for (const [index, each] of sought.entries()) each.after = traces[index];

  const allTraces = [...compared.map(({ before }) => before), ...traces];
  const paths = allTraces.map(({ from, to, near }) => (to ?? near ?? from)?.path);
  const files = readChangedFiles(atEnd, [base, end.commit], changes, new Set(paths));
  for (const each of compared) {
    const { before, after } = each;
    const contacts = [contactBefore(files, before), contactAfter(files, after?.to)];
    // The diff shows only that a submodule has another commit.
    if (before.to && isInSubmodule(before) && after && isBroken(after))
      contacts.push({ touch: "lines", at: { path: before.to.path, line: after.near?.start ?? 1 } });
    each.contact = contacts.find((contact) => contact?.touch === "lines") ?? contacts.find(Boolean);
  }
  return compared;
}

/** Saves tracing: the change can have restored lines that the base had lost only if its files hold every one of them. */
function selectRestorable(checkout: Checkout, absent: Compared[], changes: readonly TreeChange[]): Compared[] {
  const lostLines = ({ before }: Compared): string[] =>
    before.diff?.flatMap(({ sign, text }) => (sign === "-" ? text.trim() : [])) ?? [];
  const stillLost = new Set(absent.flatMap(lostLines));
  const blobs = stillLost.size > 0 ? changes.flatMap(({ after }) => after?.blob ?? []) : [];
  for (const [, text] of eachText(checkout, blobs)) for (const line of trimmedLines(text)) stillLost.delete(line);
  return absent.filter((each) => !lostLines(each).some((line) => stillLost.has(line)));
}

/** Only the `cited` paths get their hunks and texts. */
function readChangedFiles(
  checkout: Checkout,
  [base, head]: [string, string],
  changes: TreeChange[],
  cited: Set<string | undefined>,
): ChangedFiles {
  const versions = changes
    .map(({ before, after }) => [before, after].filter((version) => version !== undefined))
    .filter((both) => both.some(({ path }) => cited.has(path)))
    .flat();
  const hunks = readHunks(checkout.top, base, head, [...new Set(versions.map(({ path }) => path))]);
  const files: ChangedFiles = { before: new Map(), after: new Map(), texts: readSources(checkout, versions) };
  for (const { before, after } of changes) {
    const file = { before, after, hunks: hunks.get(`${before?.blob}..${after?.blob}`) ?? [] };
    if (before) files.before.set(before.path, file);
    if (after) files.after.set(after.path, file);
  }
  return files;
}

function contactBefore(files: ChangedFiles, { state, from, to, near }: Trace): Contact | undefined {
  const site = to ?? near ?? (state === "unknown" ? from : undefined);
  if (!site) return undefined;
  const file = files.before.get(site.path);
  if (!file) return site.start === undefined ? contactInFolder(files, site.path) : undefined;

  // Lines that were edited since their pin are touched where their successors are. Deleted ones can't be.
  const path = file.after?.path ?? site.path;
  if (site.start === undefined || state === "gone" || state === "unknown")
    return { touch: "file", at: { path, line: 1 } };
  const hunk = file.hunks.find(({ before }) => overlaps(before, site));
  if (hunk || !file.after) return { touch: "lines", at: { path, line: hunk?.after.start || 1 } };

  const above = file.hunks.filter(({ before }) => before.start < (site.start as number));
  const line = above.reduce((sum, { before, after }) => sum + after.count - before.count, site.start);
  const [before, after] = [files.texts(file.before), files.texts(file.after)];
  const nearby = before && after && findNearbyEdit({ before, after }, blockOf(site), line - 1);
  return { touch: "file", at: { path, line }, nearby };
}

function contactInFolder({ before, after }: ChangedFiles, folder: string): Contact | undefined {
  const prefix = folder.replace(/\/?$/, "/");
  const path = [...after.keys(), ...before.keys()].find((each) => each.startsWith(prefix));
  return path === undefined ? undefined : { touch: "file", at: { path, line: 1 } };
}

function contactAfter(files: ChangedFiles, site?: CodeRange): Contact | undefined {
  const file = site && files.after.get(site.path);
  if (!site || !file) return undefined;
  const isTouched = site.start !== undefined && (!file.before || file.hunks.some(({ after }) => overlaps(after, site)));
  return { touch: isTouched ? "lines" : "file", at: { path: site.path, line: site.start ?? 1 } };
}

/** Lines put between two cited lines touch them. Lines put just above or below them don't. */
function overlaps({ start, count }: Hunk["before"], { start: first = 0, end: last = 0 }: CodeRange): boolean {
  return count === 0 ? start >= first && start < last : start <= last && start + count > first;
}
