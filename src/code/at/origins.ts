/** Where the code in some files came from. Only citations of those paths can have ended up in the files. */
import { logFiles } from "../../base/git/log.ts";
import type { TreeChange } from "../../base/git/trees.ts";
import { eachText } from "../tracing/checkout.ts";
import type { Target } from "../tracing/target.ts";
import { isWithin } from "./place.ts";

/** Of the edits made in the same commits as the files' own, this many of the latest are read to find moved lines. */
const MOST_EDITS_READ = 200;
/** A shorter line, such as `return null;`, says nothing about where code came from. */
const SHORTEST_LINE = 14;

/** The files in `paths`, their former names, and files that lost lines to them. */
export function findOrigins(target: Target, paths: readonly string[]): Set<string> {
  const { checkout, commit, files } = target;
  const isAsked = (path: string): boolean => paths.some((outer) => isWithin(path, outer));
  const blobs = [...files].filter(([path]) => isAsked(path)).map(([, blob]) => blob);
  const lines = new Set(Array.from(eachText(checkout, blobs), ([, text]) => longLines(text)).flat());

  const origins = new Set<string>();
  let editsLeft = MOST_EDITS_READ;
  for (let pending = paths; pending.length > 0; ) {
    const log = logFiles(checkout, { tips: [commit], paths: pending.map((path) => path || ".") }, true);
    const own: string[] = [];
    const others: TreeChange[] = [];
    const deletions: TreeChange[] = [];
    for (const change of log.filter(({ parents }) => parents.length > 0).flatMap(({ changes }) => changes)) {
      const { before, after } = change;
      if (!before || (checkout.cataloguePrefix && before.path.startsWith(checkout.cataloguePrefix))) continue;
      if (pending.some((outer) => isWithin((after ?? before).path, outer))) own.push(before.path);
      else if (!origins.has(before.path)) (after ? others : deletions).push(change);
    }
    const edits = [...deletions, ...others].slice(0, editsLeft);
    editsLeft -= edits.length;

    const found = new Set([...own, ...filesThatLostLines(target, edits, lines)]);
    pending = [...found].filter((path) => !origins.has(path) && !isAsked(path));
    for (const path of found) origins.add(path);
  }
  return origins;
}

function filesThatLostLines({ checkout }: Target, edits: readonly TreeChange[], lines: Set<string>): string[] {
  const blobs = edits.flatMap(({ before, after }) => [before?.blob ?? [], after?.blob ?? []].flat());
  const shared = new Map<string | undefined, string[]>();
  for (const [blob, text] of eachText(checkout, blobs))
    shared.set(
      blob,
      longLines(text).filter((line) => lines.has(line)),
    );
  return edits.flatMap(({ before, after }) => {
    const kept = new Set(shared.get(after?.blob));
    return before && shared.get(before.blob)?.some((line) => !kept.has(line)) ? [before.path] : [];
  });
}

function longLines(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line.length >= SHORTEST_LINE);
}
