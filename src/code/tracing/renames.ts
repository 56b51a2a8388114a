/**
 * Which new file a deleted one became. Git can tell for one pair of commits, but would compare the same files again for
 * each of hundreds of pins, and counts a new indentation as a rewrite.
 */

import { logFiles } from "../../base/git/log.ts";
import type { FileVersion, TreeChange } from "../../base/git/trees.ts";
import { addTo, groupBy } from "../../catalogue/model/group.ts";
import { type Checkout, eachText } from "./checkout.ts";
import { hasWords } from "./source-text.ts";
import { compareWith, type Target } from "./target.ts";

/** The share of lines that a renamed file keeps, as in git. */
const LEAST_SIMILARITY = 0.5;

/** By one blob and then the other, for the pairs that are alike enough. */
type Similarity = Map<string, Map<string, number>>;

export type Rename = Record<"before" | "after", FileVersion>;

/**
 * The renames since a pin that bear on one of the `missing` files: its own, and those of its rivals for a new file.
 * The answer for one file is the same whichever others are asked about, which lets the cache keep each by itself.
 */
export function findRenames(
  target: Target,
  missing: readonly { pin: string; blob: string }[],
): (pin: string, blob: string) => Rename[] {
  const pins = new Set(missing.map(({ pin }) => pin));
  compareWith(target, pins);
  const changes = [...pins].flatMap((pin) => target.changes.get(pin) ?? []);
  const blobsOf = (files: readonly { blob: string }[]): Set<string> => new Set(files.map(({ blob }) => blob));

  const { checkout } = target;
  const similarNew = compare(checkout, blobsOf(missing), blobsOf(added(changes)));
  // A new file may resemble another deleted file still more.
  const similarOld = compare(
    checkout,
    new Set([...similarNew.values()].flatMap((each) => [...each.keys()])),
    blobsOf(deleted(changes)),
  );

  const byBlob = (side: typeof added, pin: string) => groupBy(side(target.changes.get(pin) ?? []), ({ blob }) => blob);
  const sides = new Map([...pins].map((pin) => [pin, { fresh: byBlob(added, pin), gone: byBlob(deleted, pin) }]));
  const renames = new Map<string, Rename[]>();
  for (const { pin, blob } of missing) {
    const side = sides.get(pin);
    if (!side || renames.has(`${pin} ${blob}`)) continue;
    const candidates = [...(similarNew.get(blob)?.keys() ?? [])].flatMap((other) => side.fresh.get(other) ?? []);
    renames.set(`${pin} ${blob}`, joinRenames(candidates, side.gone, similarOld));
  }
  return (pin, blob) => renames.get(`${pin} ${blob}`) ?? [];
}

/** What these paths became by renames that git saw. A file that has been rewritten since resembles its old self no more. */
export function followRenames({ checkout, commit, files }: Target, paths: readonly string[]): Map<string, FileVersion> {
  /** Undefined for a path that was deleted, or left more than once. */
  const next = new Map<string, string | undefined>();
  for (let pending = [...new Set(paths)]; pending.length > 0; ) {
    const log = logFiles(checkout, { tips: [commit], paths: pending }, true).filter(
      ({ parents }) => parents.length === 1,
    );
    const departures = log
      .flatMap(({ changes }) => changes)
      .filter(({ before, after }) => before && before.path !== after?.path);
    const byPath = groupBy(departures, ({ before }) => before?.path);
    for (const path of pending) {
      const [only, another] = byPath.get(path) ?? [];
      // Of two equal files that left, git takes either for the renamed one.
      const hasTwin = departures.some(
        (other) => other !== only && other.before?.blob === only?.before?.blob && !other.after,
      );
      next.set(path, another || hasTwin ? undefined : only?.after?.path);
    }
    pending = pending.flatMap((path) => next.get(path) ?? []).filter((path) => !files.has(path) && !next.has(path));
  }

  return new Map(
    paths.flatMap((first) => {
      const chain = new Set([first]);
      for (const path of chain) {
        const blob = files.get(path);
        if (blob) return [[first, { path, blob }]];
        chain.add(next.get(path) ?? first);
      }
      return [];
    }),
  );
}

/** The new files since a pin that are none of these renames. */
export function addedBeside(target: Target, pin: string, renames: readonly Rename[]): FileVersion[] {
  const renamed = new Set(renames.map(({ after }) => after));
  return added(target.changes.get(pin) ?? []).filter((file) => !renamed.has(file));
}

function added(changes: readonly TreeChange[]): FileVersion[] {
  return changes.flatMap(({ before, after }) => (after && !before ? [after] : []));
}

function deleted(changes: readonly TreeChange[]): FileVersion[] {
  return changes.flatMap(({ before, after }) => (before && !after ? [before] : []));
}

/** Only the `few` are held in memory. */
function compare(checkout: Checkout, few: Set<string>, many: Set<string>): Similarity {
  const linesOf = (text: string): Set<string> =>
    new Set(
      text
        .split("\n")
        .map((line) => line.trim())
        .filter(hasWords),
    );
  const holders = new Map<string, { blob: string; size: number }[]>();
  for (const [blob, text] of eachText(checkout, few)) {
    const lines = linesOf(text);
    const holder = { blob, size: lines.size };
    for (const line of lines) addTo(holders, line, holder);
  }

  const similarity: Similarity = new Map([...few].map((blob) => [blob, new Map()]));
  for (const [other, text] of eachText(checkout, holders.size > 0 ? many : [])) {
    const lines = linesOf(text);
    const shared = new Map<{ blob: string; size: number }, number>();
    for (const line of lines)
      for (const holder of holders.get(line) ?? []) shared.set(holder, (shared.get(holder) ?? 0) + 1);
    for (const [{ blob, size }, amount] of shared) {
      const share = amount / Math.max(size, lines.size);
      if (share >= LEAST_SIMILARITY) similarity.get(blob)?.set(other, share);
    }
  }
  // The very same bytes beat the same lines in another order.
  for (const blob of few) if (many.has(blob)) similarity.get(blob)?.set(blob, Number.MAX_VALUE);
  return similarity;
}

/** The best pairs first. A new file that two deleted ones could equally have become is paired with neither. */
function joinRenames(
  candidates: FileVersion[],
  deletedByBlob: Map<string, FileVersion[]>,
  similarOld: Similarity,
): Rename[] {
  const pairs = candidates.flatMap((after) =>
    [...(similarOld.get(after.blob) ?? [])].flatMap(([blob, similarity]) =>
      (deletedByBlob.get(blob) ?? []).map((before) => ({
        before,
        after,
        similarity,
        ending: commonEnding(before, after),
      })),
    ),
  );
  type Pair = (typeof pairs)[number];
  const bestFirst = (a: Pair, b: Pair): number => b.similarity - a.similarity || b.ending - a.ending;
  pairs.sort((a, b) => bestFirst(a, b) || a.after.path.localeCompare(b.after.path));

  const joined = new Set<FileVersion>();
  const contested = new Set<FileVersion>();
  const isFree = ({ before, after }: Pair): boolean =>
    !joined.has(before) && !joined.has(after) && !contested.has(after);
  const renames: Rename[] = [];
  for (const [index, pair] of pairs.entries()) {
    if (!isFree(pair)) continue;
    const next = pairs[index + 1];
    if (next?.after === pair.after && bestFirst(pair, next) === 0) contested.add(pair.after);
    else {
      renames.push({ before: pair.before, after: pair.after });
      joined.add(pair.before).add(pair.after);
    }
  }
  return renames;
}

/** How many segments two paths end with alike, which tells equal files apart when their folder moves. */
function commonEnding(a: FileVersion, b: FileVersion): number {
  const [ours, theirs] = [a.path.split("/").reverse(), b.path.split("/").reverse()];
  const first = ours.findIndex((segment, index) => segment !== theirs[index]);
  return first < 0 ? ours.length : first;
}
