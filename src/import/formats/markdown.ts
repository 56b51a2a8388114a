/** A markdown document, or text copied from a rendered one. Its findings may be tables, sections, lists, or a mix. */

import type { Source } from "../../base/text/diagnostic.ts";
import { areaOf } from "../../catalogue/model/ids.ts";
import { type Context, type Format, type Note, type Reading, skipped } from "../pipeline/draft.ts";
import { refuseDeepLines, refuseLongDocument } from "../pipeline/limits.ts";
import { idKey } from "../tables/id.ts";
import { isOwnExport } from "../tables/names.ts";
import { readTables, type TablesReading } from "../tables/read.ts";
import type { Table } from "../tables/table.ts";
import { COMMIT } from "../tables/words/evidence.ts";
import { type Block, hasWords } from "./markdown/blocks.ts";
import { readGrids } from "./markdown/grids.ts";
import { readHeadings } from "./markdown/headings.ts";
import { readSurroundings } from "./markdown/introduction.ts";
import { readLists } from "./markdown/lists.ts";
import { type Outline, readOutline } from "./markdown/outline.ts";
import { gatherRuns } from "./markdown/units.ts";

/** `Commit: f5c8a14` or `reviewed at commit f5c8a14`, in a document's opening. */
const AUDITED_COMMIT = new RegExp(
  `(?:^\\W*(?:audit(?:ed)? |review(?:ed)? |base )?(?:commit|revision)(?: hash| audited| reviewed)?\\W*:|\\b(?:audited|reviewed) at(?: commit)?)\\W*(${COMMIT})`,
  "gim",
);

export const markdownFormat: Format = {
  accepts: () => true,
  read: (sources, context) => sources.map((source) => readDocument(source, context)),
};

function readDocument(source: Source, context: Context): Reading {
  const { file, text } = source;
  refuseLongDocument(file, text.split("\n"));
  refuseDeepLines(file, text.split("\n"));
  const outline = readOutline(source, context);
  const reading = readTables(findRuns(outline), context);
  const { drafts, columns, seen, questions } = reading;
  if (reading.registers.size === 0) {
    const none = skipped({ file, line: 1 }, "It has no table, heading or list that reads as a record.");
    return { drafts, columns, notes: reading.notes.length > 0 ? reading.notes : [none] };
  }

  const blocks = outline.sections
    .flatMap(({ heading, blocks, children }) =>
      heading && children.length === 0 && !blocks.some(hasWords) ? heading : blocks,
    )
    .filter(hasWords);
  const isRead = linesRead(reading);
  const unread = new Set(blocks.filter(({ line }) => !isRead.has(line)));
  const { legend, notes } = readSurroundings(outline, unread, reading);
  const missed = findMissedIds(outline, reading);
  if (seen && missed.size > 0) seen.doubts.push(`These ids got no record: ${[...missed.keys()].join(", ")}.`);
  const named = new Set(notes.map(({ line }) => line));
  notes.push(...[...missed.values()].filter(({ line }) => !named.has(line)));
  const [commit, ...others] = new Set(
    [...(legend.introduction ?? "").matchAll(AUDITED_COMMIT)].map(([, hash]) => hash),
  );
  if (commit && others.length === 0) for (const { derived } of drafts) derived.commit = commit;

  const lengthOf = (some: Iterable<Block>): number => [...some].reduce((sum, block) => sum + block.text.length, 0);
  const share = lengthOf(unread) < 500 ? 0 : lengthOf(unread) / lengthOf(blocks);
  return { drafts, columns, notes, legend, seen, questions, leftOut: { file, share } };
}

/** Every run of like things as a table, in the document's order. */
function findRuns(outline: Outline): Table[] {
  const grids = readGrids(outline);
  const exported = grids.filter(({ labels }) => isOwnExport(labels));
  if (exported.length > 0) return exported;
  const runs = gatherRuns([...readHeadings(outline), ...readLists(outline)], outline);
  return [...grids, ...runs].sort((a, b) => a.origin.line - b.origin.line);
}

/** The ids of an imported series that open something, and got no record. */
function findMissedIds({ file, ids }: Outline, { drafts }: TablesReading): Map<string, Note> {
  // `m1` beside `M1` is imported as `m1x`.
  const imported = drafts.flatMap(({ id }) => id?.replace(/(?<=\d)x$/, "") ?? []);
  const [keys, series] = [new Set(imported.map(idKey)), new Set(imported.map((id) => areaOf(id)))];
  const missed = [...ids].filter(([, id]) => series.has(areaOf(id)) && !keys.has(idKey(id)));
  return new Map(
    missed.map(([line, id]) => [id, skipped({ file, line }, `${id} opens this line, and got no record.`)]),
  );
}

/** The lines that went into a record, and those at which a register's table starts. */
function linesRead({ imported, registers }: TablesReading): Set<number> {
  const lines = new Set([...registers].filter(({ shape }) => shape === "grid").map(({ origin }) => origin.line));
  for (const { origin, lastLine = origin.line } of imported.keys())
    for (let line = origin.line; line <= lastLine; line++) lines.add(line);
  return lines;
}
