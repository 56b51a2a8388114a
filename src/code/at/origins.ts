/** Where the code in some files came from. Only citations of those paths can have ended up in the files. */
import { rememberEach } from "../../base/cache/cache.ts";
import { logFiles } from "../../base/git/log.ts";
import type { TreeChange } from "../../base/git/trees.ts";
import { type Checkout, describeCheckout, eachText, isInCatalogue } from "../tracing/checkout.ts";
import { trimmedLines } from "../tracing/source-text.ts";
import type { Target } from "../tracing/target.ts";
import { isWithin } from "./place.ts";

/** Of the edits made in the same commits as the files' own, this many of the latest are read to find moved lines. */
const MOST_EDITS_READ = 200;
/** A shorter line, such as `return null;`, says nothing about where code came from. */
const SHORTEST_LINE = 14;

/** The files in `paths`, their former names, and files that lost lines to them. */
export function findOrigins(head: Target, paths: readonly string[]): string[] {
  // Every citation lies in the top folder, wherever its code came from.
  if (!head.commit || paths.includes("")) return [...paths, ...head.files.keys()];
  const [origins = []] = rememberEach(head.checkout.cache, [paths], {
    name: "origins",
    inputs: [head.commit, describeCheckout(head.checkout)],
    keyOf: JSON.stringify,
    compute: () => [readOrigins(head, paths)],
  });
  return origins;
}

function readOrigins({ checkout, commit, files }: Target, paths: readonly string[]): string[] {
  const isAsked = (path: string): boolean => paths.some((outer) => isWithin(path, outer));
  const asked = new Map([...files].filter(([path]) => isAsked(path)));
  const allLines = Array.from(eachText(checkout, asked.values()), ([, text]) => trimmedLines(text)).flat();
  const lines = new Set(allLines.filter((line) => line.length >= SHORTEST_LINE));

  const origins = new Set<string>();
  let editsLeft = MOST_EDITS_READ;
  for (let pending = paths; pending.length > 0; ) {
    const log = logFiles(checkout, { tips: [commit], paths: pending }, true);
    const own: string[] = [];
    const others: TreeChange[] = [];
    const deletions: TreeChange[] = [];
    for (const change of log.flatMap(({ changes }) => changes)) {
      const { before, after } = change;
      if (!before || isInCatalogue(checkout, before.path)) continue;
      if (pending.some((outer) => isWithin((after ?? before).path, outer))) own.push(before.path);
      else if (!origins.has(before.path)) (after ? others : deletions).push(change);
    }
    const edits = [...deletions, ...others].slice(0, editsLeft);
    editsLeft -= edits.length;

    const found = new Set([...own, ...filesThatLostLines(checkout, edits, lines)]);
    pending = [...found].filter((path) => !origins.has(path) && !isAsked(path));
    for (const path of found) origins.add(path);
  }
  return [...paths, ...asked.keys(), ...origins];
}

function filesThatLostLines(checkout: Checkout, edits: readonly TreeChange[], lines: Set<string>): string[] {
  const blobs = edits.flatMap(({ before, after }) => [before?.blob ?? [], after?.blob ?? []].flat());
  const shared = new Map<string | undefined, string[]>();
  const sharedIn = (text: string): string[] => trimmedLines(text).filter((line) => lines.has(line));
  for (const [blob, text] of eachText(checkout, blobs)) shared.set(blob, sharedIn(text));
  return edits.flatMap(({ before, after }) => {
    const kept = new Set(shared.get(after?.blob));
    return before && shared.get(before.blob)?.some((line) => !kept.has(line)) ? [before.path] : [];
  });
}
