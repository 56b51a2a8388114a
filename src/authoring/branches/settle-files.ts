/** What each file of a stopped merge should become. What a person has typed into one since is never lost. */
import type { Files } from "../../base/git/conflicts.ts";
import { findConflictMarker } from "../../base/text/conflict-markers.ts";
import { lineEndOf } from "../../base/text/splice.ts";
import { mapVersions, mergeLines, OTHER_SIDE, type Versions, winningSide } from "../../base/text/three-way.ts";
import { descendsFrom, readFiles, readRecord, sharedHistory } from "../../catalogue/history/collisions.ts";
import { type Conflict, isMergeable, mergeFile, nameOf } from "./merge-file.ts";
import type { StoppedMerge } from "./stopped-merge.ts";

type Texts = Versions<string | undefined>;

/** Without `text`, there is no file. */
interface Settled {
  text?: string;
  conflicts: Conflict[];
}

export interface Outcome extends Settled {
  path: string;
  /** Those that were merged, where the index doesn't hold them. */
  versions?: Texts;
}

/** Stands for a place where git would have stopped, and is in no file. */
const CONFLICT = "\0";

/** `separated` are the files of the merge, once no two records share an id. */
export function settleFiles(merge: StoppedMerge, separated: Versions<Files>): Outcome[] {
  const renamed = (["base", "ours", "theirs"] as const).flatMap((name) => {
    const [before, after] = [merge.files[name], separated[name]];
    return [...after.keys(), ...before.keys()].filter((path) => before.get(path) !== after.get(path));
  });
  const lineMerges = findLineMerges(merge);
  const fromCommits = new Set([...renamed, ...lineMerges.flatMap(({ from, to }) => [from, to])]);

  return [...new Set([...fromCommits, ...merge.unmerged.keys()])].map((path) => {
    // The index is right for the others, since it follows renamed files.
    const staged = fromCommits.has(path) ? undefined : merge.unmerged.get(path);
    const versions = staged ?? textsAt(separated, path);
    const isUntouched = lineMerges.some(({ to }) => to === path);
    return { ...settleFile(merge, path, versions, isUntouched), path, versions: staged ? undefined : versions };
  });
}

function textsAt(files: Versions<Files>, path: string): Texts {
  return mapVersions(files, (each) => each.get(path));
}

/**
 * The files in which git has put together two sides' edits of `from`, and which nobody has touched since. That may have
 * left line numbers under the other side's pin. And where `to` is another file, git has taken a deleted record and a new
 * one that looks like it for a renamed file.
 */
function findLineMerges({ files, unmerged, readFile }: StoppedMerge): Record<"from" | "to", string>[] {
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

/** With `isUntouched`, the file is known to hold nothing that a person typed. */
function settleFile(merge: StoppedMerge, path: string, versions: Texts, isUntouched: boolean): Settled {
  const onDisk = merge.readFile(path);
  const { text, ours, conflicts } = mergeVersions(merge, path, versions);
  const fresh = { text: text?.replace(/\r?\n/g, lineEndOf(onDisk ?? text)), conflicts };
  if (onDisk === undefined || isUntouched) return fresh;

  const staged = merge.unmerged.get(path);
  if (!staged) {
    // git has merged it, and someone may have edited it since. Only what a renaming changes is added.
    const base = mergeVersions(merge, path, textsAt(merge.files, path)).ours;
    return onDisk === base ? fresh : mergeVersions(merge, path, { base, ours: onDisk, theirs: ours });
  }
  const asItIs = { text: onDisk, conflicts };
  if (conflicts[0]?.field === "file") return asItIs;
  if (!findConflictMarker(onDisk, { inCode: true })) {
    // One side alone may be a person's choice, or what git leaves when it doesn't merge at all.
    const isOneSide = [staged.ours, staged.theirs].some((side) => String(linesOf(side)) === String(linesOf(onDisk)));
    if (isOneSide) return conflicts.length > 0 ? asItIs : fresh;
    return { text: onDisk, conflicts: [] };
  }
  const known = new Set([...Object.values(versions), ...Object.values(staged), text].flatMap(linesOf));
  if (linesOf(onDisk).every((line) => known.has(line) || /^[<|=>]{7}/.test(line))) return fresh;
  const edited = { id: nameOf(path), field: "file", ours: "edited by hand", theirs: "markers left" };
  return conflicts.length > 0 ? asItIs : { text: onDisk, conflicts: [edited] };
}

function linesOf(text = ""): string[] {
  return text.split(/\r?\n/);
}

/** `mergeFile` for a file that may be missing on a side, or be no text. */
function mergeVersions(
  { folder, commits, settings }: StoppedMerge,
  path: string,
  versions: Texts,
): Settled & { ours?: string } {
  const { base, ours, theirs } = versions;
  const isText = isMergeable(path) && !Object.values(versions).some((text) => text?.includes("\uFFFD"));
  const side = isText && winningSide(versions);
  if (side) return { text: versions[side], ours: versions[side], conflicts: [] };
  if (!isText || ours === undefined || theirs === undefined) {
    const describe = (text?: string): string => (text === undefined ? "deleted" : "changed");
    const conflict = { id: nameOf(path), field: "file", ours: describe(ours), theirs: describe(theirs) };
    return { text: ours ?? theirs, ours, conflicts: [conflict] };
  }
  const [our, their] =
    base === undefined ? [ours, theirs].map((text) => readFiles(new Map([[path, text]])).records[0]) : [];
  const shared = our && their && sharedHistory(folder, commits, { ours: our, theirs: their });
  return mergeFile(settings, path, { base: base ?? shared?.base ?? "", ours, theirs });
}
