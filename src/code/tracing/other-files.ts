/** Looks for blocks beyond the file that they were in. */

import { posix } from "node:path";
import type { FileVersion } from "../../base/git/trees.ts";
import { addTo, groupBy } from "../../catalogue/model/group.ts";
import { eachText } from "./checkout.ts";
import { addedBeside, type Rename } from "./renames.ts";
import { isReindented, occurrences, type SourceText, sourceText } from "./source-text.ts";
import { compareWith, type Target } from "./target.ts";

export interface CitedBlock {
  pin: string;
  /** Where it was at the pin. */
  file: FileVersion;
  start: number;
  text: SourceText;
  lines: string[];
}

export type Match = FileVersion & { start: number; end: number };

/**
 * Every place at the target where a block stands, among the files of its own type. A block gets none if it had a
 * copy at its pin that has since been touched, since that copy might be the one that moved.
 */
export function findElsewhere<Block extends CitedBlock>(target: Target, blocks: readonly Block[]): Map<Block, Match[]> {
  const everything = Array.from(target.files, ([path, blob]) => ({ path, blob }));
  const matches = search(target, blocks, everything);
  const single = blocks.filter((block) => matches.get(block)?.length === 1);

  const pins = new Set(single.map(({ pin }) => pin));
  compareWith(target, pins);
  const formerFiles = (pin: string): FileVersion[] =>
    target.changes.get(pin)?.flatMap(({ before }) => before ?? []) ?? [];
  const former = new Map([...pins].flatMap(formerFiles).map((file) => [`${file.blob} ${file.path}`, file]));
  const formerMatches = search(target, single, [...former.values()]);

  for (const block of single) {
    const isAtPin = ({ path, blob }: FileVersion): boolean =>
      formerFiles(block.pin).some((file) => file.path === path && file.blob === blob);
    const copiesAtPin = formerMatches.get(block)?.filter(isAtPin).length;
    const isNewThere = target.changes
      .get(block.pin)
      ?.some(({ after }) => after?.path === matches.get(block)?.[0]?.path);
    if (copiesAtPin !== 1 || !isNewThere) matches.delete(block);
  }
  return matches;
}

/**
 * Where a file was copied twice and deleted, one copy passes for the rename. For each block in a renamed file, this
 * gives the other new files that hold it and most of that file too.
 */
export function findOtherCopies<Block extends CitedBlock & { to: FileVersion; renames: Rename[] }>(
  target: Target,
  blocks: readonly Block[],
): Map<Block, string[]> {
  const addedFor = ({ pin, renames, to }: Block): FileVersion[] =>
    addedBeside(target, pin, renames).filter(({ path }) => path !== to.path);
  const newFiles = new Map<string, FileVersion>();
  for (const block of blocks) for (const file of addedFor(block)) newFiles.set(file.path, file);

  const isCopy = (block: Block, copy: SourceText, blob: string): boolean => {
    if (block.to.blob === block.file.blob) return blob === block.file.blob;
    const lines = [...block.text.positions.keys()];
    return lines.filter((line) => copy.positions.has(line)).length >= lines.length / 2;
  };
  const matches = search(target, blocks, [...newFiles.values()], isCopy);
  return new Map(
    blocks.map((block) => {
      const paths = new Set(matches.get(block)?.map(({ path }) => path));
      return [block, addedFor(block).flatMap(({ path }) => (paths.has(path) ? path : []))];
    }),
  );
}

/** One pass over the files, whatever the number of blocks. */
function search<Block extends CitedBlock>(
  { checkout }: Target,
  blocks: readonly Block[],
  files: readonly FileVersion[],
  accept: (block: Block, text: SourceText, blob: string) => boolean = () => true,
): Map<Block, Match[]> {
  const types = new Set(blocks.map(({ file }) => posix.extname(file.path)));
  const pathsByBlob = new Map<string, string[]>();
  for (const { path, blob } of files) {
    // A record may quote the very lines that it cites.
    const isInCatalogue = checkout.cataloguePrefix && path.startsWith(checkout.cataloguePrefix);
    if (isInCatalogue || !types.has(posix.extname(path))) continue;
    addTo(pathsByBlob, blob, path);
  }
  const byLongestLine = groupBy(blocks, ({ lines }) => lines.reduce((a, b) => (b.length > a.length ? b : a)));

  const matches = new Map(blocks.map((block): [Block, Match[]] => [block, []]));
  for (const [blob, content] of eachText(checkout, pathsByBlob.keys())) {
    const candidates = new Set(content.split("\n").flatMap((line) => byLongestLine.get(line.trim()) ?? []));
    if (candidates.size === 0) continue;
    const text = sourceText(content, pathsByBlob.get(blob)?.[0]);
    for (const block of candidates) {
      if (!accept(block, text, blob)) continue;
      const paths = pathsByBlob.get(blob)?.filter((path) => posix.extname(path) === posix.extname(block.file.path));
      for (const at of occurrences(text, block.lines).filter((each) => keepsItsShape(block, text, each)))
        for (const path of paths ?? [])
          matches.get(block)?.push({ path, blob, start: at + 1, end: at + block.lines.length });
    }
  }
  return matches;
}

/** In another file a block may lie deeper as a whole, as when a function becomes a method. */
function keepsItsShape({ text: before, start, lines }: CitedBlock, after: SourceText, position: number): boolean {
  const block = { from: start - 1, to: start - 1 + lines.length };
  const first = before.depths.slice(block.from, block.to).findIndex((depth) => depth !== undefined);
  const shift = (after.depths[position + first] ?? 0) - (before.depths[block.from + first] ?? 0);
  return !isReindented({ before, after }, block, position, shift);
}
