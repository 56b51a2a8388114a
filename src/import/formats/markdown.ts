/** Tables in a markdown document, or in text copied from a rendered one. */

import { areaOf } from "../../catalogue/model/ids.ts";
import type { Source } from "../../text/diagnostic.ts";
import { markdownText } from "../../text/markdown-text.ts";
import {
  type Context,
  type Draft,
  type Importer,
  type Note,
  type Reading,
  skipped,
  unsure,
} from "../pipeline/draft.ts";
import { refuseDeepLines, refuseLongDocument } from "../pipeline/limits.ts";
import { isHeader, recogniseColumns } from "../tables/columns.ts";
import { readTables } from "../tables/register.ts";
import type { Table } from "../tables/table.ts";
import { severityInHeading } from "../tables/words/severity.ts";
import { statusInHeading } from "../tables/words/status.ts";
import { isIndex } from "./adr/links.ts";
import { type Block, CAPTION_DEPTH, type Heading, readBlocks, type Section } from "./markdown/blocks.ts";
import { attachDetails, idInHeading } from "./markdown/details.ts";
import { readLegend } from "./markdown/legend.ts";
import { absorbSurplus, splitRow } from "./markdown/pipes.ts";
import { plainText } from "./markdown/text.ts";

export const markdownImporter: Importer = {
  accepts: () => true,
  read: (sources, context, adrs) => sources.map((source) => readDocument(source, context, adrs)),
};

function readDocument(source: Source, context: Context, adrs: readonly Draft[]): Reading {
  const { file, text } = source;
  const isPlain = !/^#{1,6} /m.test(text) && !(/\.(?:md|markdown)$/i.test(file) && /`|\*\*|\]\(|\\[_*|]/.test(text));
  const plain = (words: string): string => (isPlain ? words : plainText(words, { addresses: false }));
  const lines = text.split("\n");
  refuseLongDocument(file, lines);
  refuseDeepLines(file, lines);

  const sections: Section[] = [{ blocks: [] }];
  const tables = new Map<Block, Table>();
  let above: Heading[] = [];
  for (const block of readBlocks(text, isPlain)) {
    if (block.kind === "heading") {
      above = [block, ...above.filter(({ depth }) => depth < block.depth)];
      sections.push({ heading: block, blocks: [] });
    } else sections.at(-1)?.blocks.push(block);
    if (block.kind !== "table") continue;
    const headings = above.map((heading) => plain(heading.text));
    tables.set(block, { ...splitTable(block, file, isPlain, context), headings, isMarkdown: !isPlain });
    above = above.filter(({ depth }) => depth < CAPTION_DEPTH);
  }

  const { drafts, notes, registers, columns } = readTables([...tables.values()], context);
  if (isIndex(drafts, file, adrs)) return { drafts: [], notes: [skipped({ file, line: 1 }, "An index of the ADRs.")] };
  const isRegister = (block: Block): boolean => registers.has(tables.get(block) as Table);
  const firstRegister = [...tables.keys()].find(isRegister)?.line ?? 0;
  const introduction: Section[] = [];
  const details = attachDetails(sections, drafts, { lines, isPlain, isRegister });
  for (const { heading, blocks } of sections.filter((section) => !details.has(section))) {
    const prose = blocks.filter(
      ({ kind, text }) => kind === "prose" && /[\p{L}\p{N}]/u.test(text) && !/^<\/?details>$/.test(text),
    );
    const name = plain(heading?.text ?? "");
    const [first] = prose;
    if (idInHeading(name) && heading?.depth !== 1 && !blocks.some(isRegister)) {
      notes.push(skipped({ file, line: heading?.line ?? 1 }, `"${name}" is prose, not a row of a table.`));
    } else if (
      firstRegister &&
      (LEGEND.test(name) || (heading?.line ?? 0) < firstRegister) &&
      !blocks.some(isRegister)
    ) {
      introduction.push({ heading, blocks: LEGEND.test(name) ? blocks : prose });
    } else if (blocks.some(({ line }) => line === firstRegister) && (heading?.depth ?? 1) === 1) {
      introduction.push({ heading, blocks: prose });
    } else if (first && firstRegister)
      notes.push(skipped({ file, line: first.line }, name ? `The prose under "${name}".` : "Prose."));
  }
  if (!firstRegister)
    return {
      drafts,
      columns,
      notes: notes.length > 0 ? notes : [skipped({ file, line: 1 }, "It has no table, and is no ADR.")],
    };

  const markdown = introductionText(introduction, lines, isPlain);
  const kept = new Set([...introduction, ...details].flatMap(({ blocks }) => blocks.map(({ line }) => line)));
  const hasFindings = drafts.some(({ type }) => type === "finding");
  const title = sections.find(({ heading }) => heading?.depth === 1)?.heading?.text;
  const legendLines = introduction.flatMap(({ blocks }) => blocks.flatMap(({ text }) => text.split("\n").map(plain)));
  const legend = {
    origin: { file, line: 1 },
    title: hasFindings && title ? plain(title) : undefined,
    introduction: markdown,
    areas: areasOf(registers, title && plain(title), context),
    ...readLegend(legendLines.join("\n")),
  };
  return { drafts, columns, notes: notes.filter(({ line }) => !kept.has(line)), legend };
}

const LEGEND =
  /\b(?:legend|glossary|abbreviations|definitions)\b|^key$|(?:severity|priority|status) (?:guide|scale|levels)/i;

function splitTable(block: Extract<Block, { kind: "table" }>, file: string, isPlain: boolean, context: Context) {
  // Copying a rendered page undoes the escapes, so a backslash that is left was meant.
  const cleanCell = (cell: string): string => (isPlain ? cell.trim() : cell.trim().replaceAll("\\|", "|"));
  const split = block.rows.map(({ text }) => splitRow(text));
  const first = (split[0] ?? []).map((cell) => plainText(cleanCell(cell)));
  const hasHeader = isHeader(first, block.hasHeader, context);
  const width = block.hasHeader || hasHeader ? first.length : mostCommon(split.map(({ length }) => length));
  const header = hasHeader ? first : Array.from({ length: width }, () => "");

  const lines = block.rows.slice(hasHeader ? 1 : 0).map(({ line, text }) => ({ line, cells: splitRow(text, width) }));
  const regular = lines.filter(({ cells }) => cells.length <= width).map(({ cells }) => cells.map(cleanCell));
  const { columns } = recogniseColumns({ header, headings: [] }, regular, context);
  const notes: Note[] = [];
  const rows = lines.map(({ line, cells }) => {
    while (cells.length > width && !cells.at(-1)?.trim()) cells.pop();
    const fitted = cells.length > width ? absorbSurplus(cells, columns) : { cells };
    if (fitted.column)
      notes.push(
        unsure({ file, line }, `This row has bare pipes, which were kept as text in "${fitted.column.name}".`),
      );
    if (cells.length < width && cells.length > 1)
      notes.push(
        unsure({ file, line }, `This row has ${cells.length} of ${width} cells. The last were taken as empty.`),
      );
    return { line, cells: fitted.cells.map(cleanCell) };
  });
  return { origin: { file, line: block.line }, header, rows, notes };
}

function mostCommon(numbers: number[]): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0] ?? 0;
}

/** Undefined when there is only a title, which catalogue.yaml holds. */
function introductionText(sections: Section[], lines: string[], isPlain: boolean): string | undefined {
  const filled = sections.filter(({ heading, blocks }) => blocks.length > 0 || heading?.depth === 1);
  if (filled.every(({ blocks }) => blocks.length === 0)) return undefined;
  const write = (text: string): string => (isPlain ? plainLine(text) : text);
  const parts = filled.map(({ heading, blocks }) => {
    const marked = heading ? `${"#".repeat(Math.min(heading.depth, 6))} ${write(heading.text)}\n\n` : "";
    const body = blocks.map(({ line, text }) => (lines[line - 2]?.trim() ? "" : "\n") + write(text));
    return (marked + body.join("\n").trim()).trim();
  });
  return `${parts.join("\n\n")}\n`;
}

/** Copying a rendered list runs its items together, as in `… verified. - Prefixes: …`. */
function plainLine(text: string): string {
  if (/^\w+$/.test(text) && LEGEND.test(text)) return `\n## ${text}\n`;
  return markdownText(text)
    .replace(/^\\- /, "- ")
    .replace(/\. - (?=[A-Z])/g, ".\n- ");
}

/** A heading names an area when the two hold the same findings. */
function areasOf(registers: Map<Table, Draft[]>, title: string | undefined, { catalogue }: Context) {
  const pairs = new Map<string, [area: string, name: string]>();
  for (const [{ headings }, drafts] of registers) {
    const name = (headings[0] ?? "").replace(/^[\d.]+\s+/, "");
    for (const { id } of drafts.filter(({ type }) => type === "finding")) {
      const area = areaOf(id, Object.keys(catalogue.config.areas));
      pairs.set(`${area} ${name}`, [area, name]);
    }
  }
  const all = [...pairs.values()];
  const isOwn = ([area, name]: [string, string]): boolean =>
    all.filter((other) => other[0] === area || other[1] === name).length === 1 &&
    ![area, title].includes(name) &&
    !severityInHeading(name) &&
    !statusInHeading(catalogue.config, name) &&
    !/^(?:(?:all |open )?(?:findings|issues|bugs|defects|register|summary)(?: table)?)?$/i.test(name);
  return Object.fromEntries(all.filter(isOwn));
}
