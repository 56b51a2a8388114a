/** Looks for blocks beyond the file that they were in. */
import { posix } from "node:path";
import type { FileVersion } from "../../base/git/trees.ts";
import { addTo, groupBy } from "../../catalogue/model/group.ts";
import { eachText, isInCatalogue } from "./checkout.ts";
import { addedBeside, type FileFate } from "./renames.ts";
import { blockOf, isReindented, occurrences, type SourceText, sourceText, trimmedLines } from "./source-text.ts";
import { addedIn, type CodeRange, changesSince, type Target } from "./target.ts";

export interface CitedBlock extends FileFate {
  /** Its file at the pin. */
  text: SourceText;
  lines: string[];
}

/**
 * Every place at the target where a block stands, among the files of its own type. A block gets none if it had a
 * copy at its pin that has since been touched, since that copy might be the one that moved.
 */
export function findElsewhere<Block extends CitedBlock>(target: Target, blocks: Block[]): Map<Block, CodeRange[]> {
  const everything = Array.from(target.files, ([path, blob]) => ({ path, blob }));
  const places = search(target, blocks, everything);
  const single = blocks.filter((block) => places.get(block)?.length === 1);
  const formerFiles = changesSince(target, single).flatMap(({ before }) => before ?? []);
  const formerPlaces = search(target, single, formerFiles);

  for (const block of single) {
    const changes = changesSince(target, [block]);
    const touched = ({ path, blob }: FileVersion): boolean =>
      changes.some(({ before }) => before?.blob === blob && before.path === path);
    const copiesAtPin = formerPlaces.get(block)?.filter(touched);
    const isNewThere = changes.some(({ after }) => after?.path === places.get(block)?.[0]?.path);
    if (copiesAtPin?.length !== 1 || !isNewThere) places.delete(block);
  }
  return places;
}

/**
 * Where a file was copied twice and deleted, one copy passes for the rename. For such a block in a renamed file, this
 * gives another new file that holds it and most of that file too.
 */
export function findOtherCopies<Block extends CitedBlock>(target: Target, blocks: Block[]): [Block, string][] {
  const isCopy = ({ from, current, text }: Block, { path, blob }: FileVersion, copy: SourceText): boolean => {
    if (path === current?.path) return false;
    if (current?.blob === from.blob) return blob === from.blob;
    const lines = [...text.positions.keys()];
    return lines.filter((line) => copy.positions.has(line)).length >= lines.length / 2;
  };
  return [...search(target, blocks, addedIn(changesSince(target, blocks)), isCopy)].flatMap(([block, places]) => {
    const copy = addedBeside(target, block).find(({ path }) => places.some((place) => place.path === path));
    return copy ? [[block, copy.path]] : [];
  });
}

/** One pass over the files, whatever the number of blocks. Those that are found nowhere are left out. */
function search<Block extends CitedBlock>(
  { checkout }: Target,
  blocks: readonly Block[],
  files: readonly FileVersion[],
  accept: (block: Block, file: FileVersion, text: SourceText) => boolean = () => true,
): Map<Block, CodeRange[]> {
  const types = new Set(blocks.map(({ from }) => posix.extname(from.path)));
  // A record may quote the very lines that it cites.
  const searched = files.filter(({ path }) => types.has(posix.extname(path)) && !isInCatalogue(checkout, path));
  const byBlob = groupBy(searched, ({ blob }) => blob);
  const byLongestLine = groupBy(blocks, ({ lines }) => lines.reduce((a, b) => (b.length > a.length ? b : a)));

  const places = new Map<Block, CodeRange[]>();
  for (const [blob, content] of eachText(checkout, byBlob.keys())) {
    const longest = new Set(trimmedLines(content).filter((line) => byLongestLine.has(line)));
    const candidates = [...longest].flatMap((line) => byLongestLine.get(line) ?? []);
    if (candidates.length === 0) continue;
    for (const path of new Set(byBlob.get(blob)?.map((file) => file.path))) {
      const text = sourceText(content, path);
      for (const block of candidates) {
        if (posix.extname(path) !== posix.extname(block.from.path)) continue;
        const found = occurrences(text, block.lines).filter((at) => keepsItsShape(block, text, at));
        if (found.length === 0 || !accept(block, { path, blob }, text)) continue;
        for (const at of found) addTo(places, block, { path, blob, start: at + 1, end: at + block.lines.length });
      }
    }
  }
  return places;
}

/** In another file a block may lie deeper as a whole, as when a function becomes a method. */
function keepsItsShape({ text: before, from }: CitedBlock, after: SourceText, position: number): boolean {
  const block = blockOf(from);
  const first = before.depths.slice(block.from, block.to).findIndex((depth) => depth !== undefined);
  const shift = (after.depths[position + first] ?? 0) - (before.depths[block.from + first] ?? 0);
  return !isReindented({ before, after }, block, position, shift);
}
