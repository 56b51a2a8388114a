/** Files that git has merged line by line, which can be wrong although it found no conflict. */
import { mergeLines, OTHER_SIDE } from "../../base/text/three-way.ts";
import { descendsFrom, readRecord } from "../../catalogue/history/collisions.ts";
import type { StoppedMerge } from "./stopped-merge.ts";

/** Stands for a place where git would have stopped, and is in no file. */
const CONFLICT = "\0";

/**
 * The files in which git has put together two sides' edits of `from`, and which nobody has touched since. That may have
 * left line numbers under the other side's pin. And where `to` is another file, git has taken a deleted record and a new
 * one that looks like it for a renamed file.
 */
export function findLineMerges({ files, unmerged, readFile }: StoppedMerge): Record<"from" | "to", string>[] {
  return (["ours", "theirs"] as const).flatMap((side) => {
    const [own, other] = [files[side], files[OTHER_SIDE[side]]];
    const added = [...own.keys()].filter((path) => !files.base.has(path));
    return [...files.base].flatMap(([from, base]) => {
      const theirs = other.get(from) ?? base;
      const isMergedInto = (to: string): boolean => {
        const [ours = base, onDisk] = [own.get(to), readFile(to)?.replaceAll("\r\n", "\n")];
        if (unmerged.has(to)) return to !== from && unmerged.get(to)?.base === base;
        return ours !== base && onDisk !== ours && onDisk === mergeLines({ base, ours, theirs }, () => CONFLICT);
      };
      const isWrongRecord = (to: string): boolean => {
        const [old, record] = [base, own.get(to)].map(readRecord);
        return Boolean(old && record && !descendsFrom(record, old));
      };
      if (theirs === base) return [];
      const targets = own.has(from) ? [from].filter(isMergedInto) : added.filter(isMergedInto).filter(isWrongRecord);
      return targets.map((to) => ({ from, to }));
    });
  });
}
