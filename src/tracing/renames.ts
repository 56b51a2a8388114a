/**
 * Which new file a deleted one became. Git can tell for one pair of commits, but would compare the same files again for
 * each of hundreds of pins, and counts a new indentation as a rewrite.
 */
import { addTo, groupBy } from "../catalogue/model/group.ts";
import type { FileVersion, TreeChange } from "../git/trees.ts";
import { type Checkout, eachText } from "./checkout.ts";
import { hasWords } from "./source-text.ts";
import { compareWith, type Target } from "./target.ts";

/** The share of lines that a renamed file keeps, as in git. */
const LEAST_SIMILARITY = 0.5;

/** By one blob and then the other, for the pairs that are alike enough. */
type Similarity = Map<string, Map<string, number>>;

/** Joins deletions and additions in `target.changes` into renames, as far as these files are concerned. */
export function findRenames(target: Target, missing: readonly { pin: string; blob: string }[]): void {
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
  for (const pin of pins) target.changes.set(pin, joinRenames(target.changes.get(pin) ?? [], similarOld));
}

export function added(changes: readonly TreeChange[]): FileVersion[] {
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
function joinRenames(changes: readonly TreeChange[], similarOld: Similarity): TreeChange[] {
  const deletedByBlob = groupBy(deleted(changes), ({ blob }) => blob);
  const pairs = added(changes).flatMap((after) =>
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

  const joined = new Set<FileVersion | undefined>();
  const contested = new Set<FileVersion>();
  const isFree = ({ before, after }: Pair): boolean =>
    !joined.has(before) && !joined.has(after) && !contested.has(after);
  const renames: TreeChange[] = [];
  for (const [index, pair] of pairs.entries()) {
    if (!isFree(pair)) continue;
    const next = pairs[index + 1];
    if (next?.after === pair.after && bestFirst(pair, next) === 0) contested.add(pair.after);
    else {
      renames.push({ before: pair.before, after: pair.after });
      joined.add(pair.before).add(pair.after);
    }
  }
  return [...renames, ...changes.filter(({ before, after }) => !joined.has(before ?? after))];
}

/** How many segments two paths end with alike, which tells equal files apart when their folder moves. */
function commonEnding(a: FileVersion, b: FileVersion): number {
  const [ours, theirs] = [a.path.split("/").reverse(), b.path.split("/").reverse()];
  const first = ours.findIndex((segment, index) => segment !== theirs[index]);
  return first < 0 ? ours.length : first;
}
