/**
 * Which new file a deleted one became. Git can tell for one pair of commits, but would compare the same files again for
 * each of hundreds of pins, and counts a new indentation as a rewrite.
 */
import { logFiles } from "../../base/git/log.ts";
import type { FileVersion } from "../../base/git/trees.ts";
import { addTo, groupBy } from "../../catalogue/model/group.ts";
import { type Checkout, eachText, isInCatalogue } from "./checkout.ts";
import { hasWords, trimmedLines } from "./source-text.ts";
import { addedIn, changesSince, deletedIn, type Origin, type Target } from "./target.ts";

/** The share of lines that a renamed file keeps, as in git. */
const LEAST_SIMILARITY = 0.5;

/** By one blob and then the other, for the pairs that are alike enough. */
type Similarity = Map<string, Map<string, number>>;

type Rename = Record<"before" | "after", FileVersion>;

export interface FileFate extends Origin {
  /** What the file is at the target, under the same name or a new one. */
  current?: FileVersion;
  /** The renames since the pin that bear on it: its own, and those of its rivals for a new file. */
  renames: Rename[];
}

/** The answer for one origin is the same whichever others are asked about, which lets the cache keep each by itself. */
export function followFiles(target: Target, origins: readonly Origin[]): FileFate[] {
  const missing = origins.filter(({ from }) => !target.files.has(from.path));
  const findRenames = renameFinder(target, missing);
  const fates = origins.map(({ pin, from }): FileFate => {
    const [path, blob] = [from.path, target.files.get(from.path)];
    const renames = blob ? [] : findRenames({ pin, from });
    const current = blob ? { path, blob } : renames.find(({ before }) => before.path === path)?.after;
    return { pin, from, current, renames };
  });

  // A file that has been rewritten since its rename resembles its old self no more. Uncommitted code has no history.
  const unmatched = target.checkout.texts ? [] : fates.filter(({ from, current }) => from.start && !current);
  const successors = readSuccessors(target, [...new Set(unmatched.map(({ from }) => from.path))]);
  for (const fate of unmatched) {
    const names = new Set([fate.from.path]);
    for (const name of names) names.add(successors.get(name) ?? name);
    const path = [...names].find((name) => target.files.has(name));
    // A record may quote so much of a deleted file that git takes it for a rename.
    const isQuoted = path && isInCatalogue(target.checkout, path) && !isInCatalogue(target.checkout, fate.from.path);
    if (path && !isQuoted) fate.current = { path, blob: target.files.get(path) as string };
  }
  return fates;
}

/** The new files since the pin that are none of its renames. */
export function addedBeside(target: Target, file: FileFate): FileVersion[] {
  return addedIn(changesSince(target, [file])).filter((added) => !file.renames.some(({ after }) => after === added));
}

function renameFinder(target: Target, missing: readonly Origin[]): (origin: Origin) => Rename[] {
  const changes = changesSince(target, missing);
  const blobsOf = (files: FileVersion[]): Set<string> => new Set(files.map(({ blob }) => blob));
  const similarNew = compare(target.checkout, blobsOf(missing.map(({ from }) => from)), blobsOf(addedIn(changes)));
  // A new file may resemble another deleted file still more.
  const candidates = new Set([...similarNew.values()].flatMap((similar) => [...similar.keys()]));
  const similarOld = compare(target.checkout, candidates, blobsOf(deletedIn(changes)));

  return (origin) => {
    const own = changesSince(target, [origin]);
    const added = addedIn(own).filter(({ blob }) => similarNew.get(origin.from.blob)?.has(blob));
    const pairs = added.flatMap((after) => {
      const similar = similarOld.get(after.blob);
      const rivals = deletedIn(own).filter(({ blob }) => similar?.has(blob));
      return rivals.map((before) => ({ before, after, similarity: similar?.get(before.blob) ?? 0 }));
    });
    return chooseRenames(pairs);
  };
}

/** The next name of these paths and of those names in turn, by renames that git saw. None where that is in doubt. */
function readSuccessors({ checkout, commit, files }: Target, first: string[]): Map<string, string | undefined> {
  const next = new Map<string, string | undefined>();
  for (let paths = first; paths.length > 0; ) {
    const departures = logFiles(checkout, { tips: [commit], paths }, true)
      .flatMap(({ parents, changes }) => (parents.length === 1 ? changes : []))
      .filter(({ before, after }) => before && before.path !== after?.path);
    const byPath = groupBy(departures, ({ before }) => before?.path);
    for (const path of paths) {
      const [only, another] = byPath.get(path) ?? [];
      // Of two equal files that left, git takes either for the renamed one.
      const hasTwin = departures.some(({ before, after }) => !after && before?.blob === only?.before?.blob);
      next.set(path, another || hasTwin ? undefined : only?.after?.path);
    }
    paths = paths.flatMap((path) => next.get(path) ?? []).filter((path) => !files.has(path) && !next.has(path));
  }
  return next;
}

/** Only the `few` are held in memory. */
function compare(checkout: Checkout, few: Set<string>, many: Set<string>): Similarity {
  const linesOf = (text: string): Set<string> => new Set(trimmedLines(text).filter(hasWords));
  const holders = new Map<string, { blob: string; size: number }[]>();
  for (const [blob, text] of eachText(checkout, many.size > 0 ? few : [])) {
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

type Pair = Rename & { similarity: number };

/** The best pairs first. A new file that two deleted ones could equally have become is paired with neither. */
function chooseRenames(pairs: Pair[]): Rename[] {
  const bestFirst = (a: Pair, b: Pair): number => b.similarity - a.similarity || commonEnding(b) - commonEnding(a);
  pairs.sort((a, b) => bestFirst(a, b) || a.after.path.localeCompare(b.after.path));

  const taken = new Set<FileVersion>();
  return pairs.filter((pair, index) => {
    if (taken.has(pair.before) || taken.has(pair.after)) return false;
    const next = pairs[index + 1];
    const isContested = next?.after === pair.after && bestFirst(pair, next) === 0;
    taken.add(pair.after);
    if (!isContested) taken.add(pair.before);
    return !isContested;
  });
}

/** How many segments two paths end with alike, which tells equal files apart when their folder moves. */
function commonEnding({ before, after }: Rename): number {
  const [ours, theirs] = [before.path.split("/").reverse(), after.path.split("/").reverse()];
  const first = ours.findIndex((segment, index) => segment !== theirs[index]);
  return first < 0 ? ours.length : first;
}
