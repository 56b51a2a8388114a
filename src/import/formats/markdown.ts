/** A markdown document, or text copied from a rendered one. Its findings may be tables, sections, lists, or a mix. */
import type { Source } from "../../base/text/diagnostic.ts";
import { type Context, type Format, type Reading, skipped } from "../pipeline/draft.ts";
import { refuseDeepLines, refuseLongDocument } from "../pipeline/limits.ts";
import { isOwnExport } from "../tables/names.ts";
import { readTables, type TablesReading } from "../tables/read.ts";
import { chooseRegisters } from "../tables/registers.ts";
import { type Table, tableOf } from "../tables/table.ts";
import { COMMIT } from "../tables/words/evidence.ts";
import { type Block, hasWords } from "./markdown/blocks.ts";
import { readGrid } from "./markdown/grids.ts";
import { idsAmong } from "./markdown/headline.ts";
import { readSurroundings } from "./markdown/introduction.ts";
import { leadInsOf } from "./markdown/lead-ins.ts";
import { findLists, itemsOf } from "./markdown/lists.ts";
import { isEmpty, type Outline, readOutline, type Section, sectionsWithin } from "./markdown/outline.ts";
import { findSections, idsInTable } from "./markdown/sections.ts";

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
  const outline = readOutline(source);
  const reading = readTables(findTables(outline, context), context);
  const { drafts, columns, registers } = reading;
  if (registers.size === 0) {
    const none = skipped({ file, line: 1 }, "It has no table, heading or list that reads as a record.");
    return { drafts, columns, notes: reading.notes.length > 0 ? reading.notes : [none] };
  }

  const blocks = outline.sections
    .flatMap((section) => (section.heading && isEmpty(section) ? section.heading : section.blocks))
    .filter(hasWords);
  const isRead = linesRead(reading);
  const unread = new Set(blocks.filter(({ line }) => !isRead.has(line)));
  const { legend, notes } = readSurroundings(outline, unread, reading, context);
  const [commit, ...others] = new Set(
    [...(legend.introduction ?? "").matchAll(AUDITED_COMMIT)].map(([, hash]) => hash),
  );
  if (commit && others.length === 0) for (const { derived } of drafts) derived.commit = commit;

  const lengthOf = (some: Iterable<Block>): number => [...some].reduce((sum, block) => sum + block.text.length, 0);
  const share = lengthOf(unread) < 500 ? 0 : lengthOf(unread) / lengthOf(blocks);
  return { drafts, columns, notes, legend, leftOut: { file, share } };
}

/** Every shape as tables, in the document's order. */
function findTables(outline: Outline, context: Context): Table[] {
  const { sections, lines, isPlain } = outline;
  const gridsOf = (section: Section): Table[] => {
    const leadIns = leadInsOf(section, itemsOf(section, lines), lines);
    return section.blocks.flatMap((block) => {
      const place = { headings: section.headings, doubt: leadIns.get(block.line)?.doubt };
      return block.kind === "table" ? readGrid(block, place, outline, context) : [];
    });
  };
  const grids = new Map(sections.map((section) => [section, gridsOf(section)]));
  const exported = [...grids.values()].flat().filter(({ labels }) => isOwnExport(labels));
  if (exported.length > 0) return exported;

  const headlines = sections.flatMap((section) => [
    section.heading?.text ?? "",
    ...itemsOf(section, lines).map(({ opening }) => opening),
  ]);
  const isId = idsAmong(
    headlines,
    sections.flatMap(({ blocks }) => blocks.flatMap(idsInTable)),
  );
  const registers = new Set(chooseRegisters([...grids.values()].flat(), context).registers.map(({ table }) => table));
  const holdsRegister = (section: Section): boolean => Boolean(grids.get(section)?.some((grid) => registers.has(grid)));
  const findings = findSections(outline, { isId, holdsRegister }, context);
  const taken = new Set([...findings.keys()].flatMap(sectionsWithin));
  const free = sections.filter((section) => !taken.has(section));
  const hasOthers = findings.size > 0 || free.some(holdsRegister);

  const markup = isPlain ? "plain" : "markdown";
  return [
    ...free.flatMap((section) => grids.get(section) ?? []),
    ...tableOf([...findings.values()], { markup, shape: "sections" }),
    ...findLists(free, outline, { isId, hasOthers }, context).flatMap((list) =>
      tableOf(list, { markup, shape: "list" }),
    ),
  ].sort((a, b) => a.origin.line - b.origin.line);
}

/** The lines that went into a record, and those at which a register's table starts. */
function linesRead({ imported, registers }: TablesReading): Set<number> {
  const lines = new Set([...registers].filter(({ shape }) => shape === "grid").map(({ origin }) => origin.line));
  for (const { origin, lastLine = origin.line } of imported.keys())
    for (let line = origin.line; line <= lastLine; line++) lines.add(line);
  return lines;
}
