/** What one file of a stopped merge should become, given what is on the disk. */
import { findConflictMarker } from "../../base/text/conflict-markers.ts";
import { lineEndOf } from "../../base/text/splice.ts";
import { mapVersions, type Versions, winningSide } from "../../base/text/three-way.ts";
import { readFiles, sharedHistory } from "../../catalogue/history/collisions.ts";
import { type Conflict, isMergeable, mergeFile, nameOf } from "./merge-file.ts";
import type { StoppedMerge } from "./stopped-merge.ts";

/** Without `text`, there is no file. */
export interface Settled {
  text?: string;
  conflicts: Conflict[];
}

type Texts = Versions<string | undefined>;

/** With `isOnlyGits`, the file is known to hold nothing that a person typed. */
export function settleFile(merge: StoppedMerge, path: string, versions: Texts, isOnlyGits: boolean): Settled {
  const onDisk = merge.readFile(path);
  const { text, ours, conflicts } = mergeVersions(merge, path, versions);
  const fresh = { text: text?.replace(/\r?\n/g, lineEndOf(onDisk ?? text)), conflicts };
  if (onDisk === undefined || isOnlyGits) return fresh;

  const staged = merge.unmerged.get(path);
  if (!staged) {
    // git has merged it, and someone may have edited it since. Only what a renaming changes is added.
    const before = mergeVersions(
      merge,
      path,
      mapVersions(merge.files, (files) => files.get(path)),
    ).ours;
    return onDisk === before ? fresh : mergeVersions(merge, path, { base: before, ours: onDisk, theirs: ours });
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
