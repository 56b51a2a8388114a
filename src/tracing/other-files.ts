/** Looks for blocks beyond the file that they were in. */

import { posix } from "node:path";
import { addTo } from "../catalogue/model/group.ts";
import type { FileVersion } from "../git/trees.ts";
import { eachText } from "./checkout.ts";
import { added } from "./renames.ts";
import { occurrences, type SourceText, sourceText } from "./source-text.ts";
import { compareWith, type Target } from "./target.ts";

export interface Sought {
  pin: string;
  /** Where it was at the pin. */
  file: FileVersion;
  lines: string[];
}

export interface Sighting extends FileVersion {
  position: number;
}

/**
 * Every place at the target where a block stands, among the files of its own type. A block gets none if it had a
 * twin at its pin that has since been touched, since the twin might be the one that moved.
 */
export function findElsewhere<Block extends Sought>(target: Target, blocks: readonly Block[]): Map<Block, Sighting[]> {
  const everything = Array.from(target.files, ([path, blob]) => ({ path, blob }));
  const sightings = search(target, blocks, everything);
  const single = blocks.filter((block) => sightings.get(block)?.length === 1);

  const pins = new Set(single.map(({ pin }) => pin));
  compareWith(target, pins);
  const formerFiles = (pin: string): FileVersion[] =>
    target.changes.get(pin)?.flatMap(({ before }) => before ?? []) ?? [];
  const former = new Map([...pins].flatMap(formerFiles).map((file) => [`${file.blob} ${file.path}`, file]));
  const formerSightings = search(target, single, [...former.values()]);

  for (const block of single) {
    const isAtPin = ({ path, blob }: FileVersion): boolean =>
      formerFiles(block.pin).some((file) => file.path === path && file.blob === blob);
    const copiesAtPin = formerSightings.get(block)?.filter(isAtPin).length;
    const isNewThere = target.changes
      .get(block.pin)
      ?.some(({ after }) => after?.path === sightings.get(block)?.[0]?.path);
    if (copiesAtPin !== 1 || !isNewThere) sightings.delete(block);
  }
  return sightings;
}

/**
 * Where a file was copied twice and deleted, one copy passes for the rename. For each block in a renamed file, this
 * gives the other new files that hold it and most of that file too.
 */
export function findRivalCopies<Block extends Sought & { text: SourceText; heir: FileVersion }>(
  target: Target,
  blocks: readonly Block[],
): Map<Block, string[]> {
  const addedSince = (pin: string): FileVersion[] => added(target.changes.get(pin) ?? []);
  const pins = new Set(blocks.map(({ pin }) => pin));
  const newFiles = new Map([...pins].flatMap(addedSince).map((file) => [file.path, file]));

  const isRival = (block: Block, copy: SourceText, blob: string): boolean => {
    if (block.heir.blob === block.file.blob) return blob === block.file.blob;
    const lines = [...block.text.positions.keys()];
    return lines.filter((line) => copy.positions.has(line)).length >= lines.length / 2;
  };
  const sightings = search(target, blocks, [...newFiles.values()], isRival);
  return new Map(
    blocks.map((block) => {
      const paths = new Set(sightings.get(block)?.map(({ path }) => path));
      return [block, [...paths].filter((path) => addedSince(block.pin).some((file) => file.path === path))];
    }),
  );
}

/** One pass over the files, whatever the number of blocks. */
function search<Block extends Sought>(
  { checkout }: Target,
  blocks: readonly Block[],
  files: readonly FileVersion[],
  accept: (block: Block, text: SourceText, blob: string) => boolean = () => true,
): Map<Block, Sighting[]> {
  const types = new Set(blocks.map(({ file }) => posix.extname(file.path)));
  const pathsByBlob = new Map<string, string[]>();
  for (const { path, blob } of files) {
    // A record may quote the very lines that it cites.
    const isInCatalogue = checkout.cataloguePrefix && path.startsWith(checkout.cataloguePrefix);
    if (isInCatalogue || !types.has(posix.extname(path))) continue;
    addTo(pathsByBlob, blob, path);
  }
  const byLongestLine = new Map<string, Block[]>();
  for (const block of blocks) {
    const longest = block.lines.reduce((a, b) => (b.length > a.length ? b : a));
    addTo(byLongestLine, longest, block);
  }

  const sightings = new Map(blocks.map((block): [Block, Sighting[]] => [block, []]));
  for (const [blob, content] of eachText(checkout.top, pathsByBlob.keys())) {
    const suspects = new Set(content.split("\n").flatMap((line) => byLongestLine.get(line.trim()) ?? []));
    if (suspects.size === 0) continue;
    const text = sourceText(content);
    for (const block of suspects) {
      if (!accept(block, text, blob)) continue;
      const paths = pathsByBlob.get(blob)?.filter((path) => posix.extname(path) === posix.extname(block.file.path));
      for (const position of occurrences(text, block.lines))
        for (const path of paths ?? []) sightings.get(block)?.push({ path, blob, position });
    }
  }
  return sightings;
}
