/** The three-way merge of values, of keyed items and of lines. */
import { diffArrays } from "diff";

export type Side = "ours" | "theirs";
export type Versions<Value> = Record<"base" | Side, Value>;

export const OTHER_SIDE = { ours: "theirs", theirs: "ours" } as const;

export function mapVersions<From, To>({ base, ours, theirs }: Versions<From>, map: (each: From) => To): Versions<To> {
  return { base: map(base), ours: map(ours), theirs: map(theirs) };
}

/** The side that has all that either changed. Undefined if they made different changes. */
export function winningSide<Value>(
  { base, ours, theirs }: Versions<Value>,
  isSame: (a: Value, b: Value) => boolean = Object.is,
): Side | undefined {
  if (isSame(theirs, base) || isSame(theirs, ours)) return "ours";
  return isSame(ours, base) ? "theirs" : undefined;
}

/** Merges what stands under each key. An undefined result leaves the key out. */
export function mergeByKey<Item, Merged>(
  maps: Versions<Map<string, Item>>,
  merge: (items: Versions<Item | undefined>, key: string) => Merged | undefined,
): Map<string, Merged> {
  const merged = new Map<string, Merged>();
  for (const key of mergeOrder(mapVersions(maps, (map) => [...map.keys()]))) {
    const items = mapVersions(maps, (map) => map.get(key));
    const item = merge(items, key);
    if (item !== undefined) merged.set(key, item);
  }
  return merged;
}

/** The keys of both sides, in the order of the side that changed it. A key of the other stays before its successor. */
function mergeOrder({ base, ours, theirs }: Versions<string[]>): string[] {
  const common = (keys: string[], others: Set<string>): string => keys.filter((key) => others.has(key)).join("\n");
  const isReordered = common(theirs, new Set(base)) !== common(base, new Set(theirs));
  const [merged, others] = isReordered ? [[...theirs], ours] : [[...ours], theirs];
  let successor = merged.length;
  for (const key of others.toReversed()) {
    const at = merged.indexOf(key);
    if (at < 0) merged.splice(successor, 0, key);
    else successor = at;
  }
  return merged;
}

/** What one side put in place of the base's lines from `from` up to `to`. */
interface Hunk {
  from: number;
  to: number;
  lines: string[];
}

/** Beyond this, finding the shortest diff takes too long, and the whole text counts as changed. */
const MOST_EDITS = 2000;

function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function findHunks(old: string[], next: string[]): Hunk[] {
  const changes = diffArrays(old, next, { maxEditLength: MOST_EDITS });
  if (!changes) return [{ from: 0, to: old.length, lines: next }];
  const hunks: Hunk[] = [];
  let position = 0;
  for (const { added, removed, count, value } of changes) {
    const previous = hunks.at(-1);
    const from = position;
    if (!added) position += count;
    if (added && previous?.to === from) previous.lines = value;
    else if (added || removed) hunks.push({ from, to: position, lines: added ? value : [] });
  }
  return hunks;
}

function applyHunks(old: string[], hunks: Hunk[], from = 0, to = old.length): string {
  const parts = hunks.map(
    (hunk, index) => old.slice(hunks[index - 1]?.to ?? from, hunk.from).join("") + hunk.lines.join(""),
  );
  return parts.join("") + old.slice(hunks.at(-1)?.to ?? from, to).join("");
}

/** Unlike git, this merges changes to neighbouring lines. `settle` is asked only where they overlap. */
export function mergeLines(texts: Versions<string>, settle: (parts: Versions<string>) => string): string {
  const { base, ours, theirs } = mapVersions(texts, splitLines);
  const hunks = { ours: findHunks(base, ours), theirs: findHunks(base, theirs) };
  const regions: { from: number; to: number; members: Hunk[] }[] = [];
  for (const hunk of [...hunks.ours, ...hunks.theirs].sort((a, b) => a.from - b.from || a.to - b.to)) {
    const region = regions.at(-1);
    // Two insertions at one point overlap too.
    if (region && (hunk.from < region.to || hunk.to === region.from)) {
      region.to = Math.max(region.to, hunk.to);
      region.members.push(hunk);
    } else regions.push({ from: hunk.from, to: hunk.to, members: [hunk] });
  }
  const merged = regions.map(({ from, to, members }) => {
    const within = (own: Hunk[]): Hunk[] => members.filter((hunk) => own.includes(hunk));
    const parts = mapVersions({ base: [], ...hunks }, (own) => applyHunks(base, within(own), from, to));
    const side = winningSide(parts);
    return { from, to, lines: [side ? parts[side] : settle(parts)] };
  });
  return applyHunks(base, merged);
}

/** One text, with git's conflict markers around each place where these two differ. */
export function markDifferences(ours: string, theirs: string): string {
  const [old = [], next = []] = [ours, theirs].map((text) => splitLines(text.replace(/[^\n]$/, "$&\n")));
  const marked = findHunks(old, next).map((hunk) => ({
    ...hunk,
    lines: ["<<<<<<< ours\n", ...old.slice(hunk.from, hunk.to), "=======\n", ...hunk.lines, ">>>>>>> theirs\n"],
  }));
  return applyHunks(old, marked);
}
