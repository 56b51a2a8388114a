/** What a document says around its records: the opening and the legend go into the catalogue, and the rest is reported. */

import { markdownText } from "../../../base/text/write-markdown.ts";
import { areaOf } from "../../../catalogue/model/ids.ts";
import { type Context, type Legend, LISTED_UNDER, type Note, skipped } from "../../pipeline/draft.ts";
import type { TablesReading } from "../../tables/read.ts";
import { isAside, LEGEND, namesOnlyAGroup } from "../../tables/words/sections.ts";
import { severityInHeading } from "../../tables/words/severity.ts";
import { statusUnder } from "../../tables/words/status.ts";
import { type Block, hasWords } from "./blocks.ts";
import { readLegend } from "./legend.ts";
import { DEPTH, type Outline, type Section } from "./outline.ts";
import { plainText } from "./text.ts";

/** `unread` holds the blocks that went into no record. */
export function readSurroundings(
  outline: Outline,
  unread: Set<Block>,
  { imported, drafts, notes }: TablesReading,
): { legend: Legend; notes: Note[] } {
  const { file, sections, isPlain } = outline;
  const firstRecord = drafts[0]?.origin.line ?? Number.POSITIVE_INFINITY;
  const reported = new Set(notes.filter(({ kind }) => kind === "skipped").map(({ line }) => line));
  const introduction: Section[] = [];
  const leftOut: Note[] = [];

  for (const section of sections) {
    const { heading, headings } = section;
    const name = heading ? (headings[0] ?? "") : "";
    // A caption is part of the section that it stands in.
    const isCaption = !heading || heading.depth >= DEPTH.caption;
    const blocks = section.blocks.filter((block) => unread.has(block));
    const isWhole = blocks.length === section.blocks.filter(hasWords).length;
    // Any other section may hold findings that weren't recognised, which README.md would hide.
    const isOpening =
      (heading?.line ?? 0) < firstRecord &&
      (headings.length <= (isCaption ? 2 : 1) || (isWhole && isAside(headings.slice(0, -1), "heading")));
    if (reported.has(heading?.line ?? 0)) continue;
    const opening = blocks.filter(({ line }) => LEGEND.test(name) || (isOpening && line < firstRecord));
    if (isOpening || opening.length > 0) introduction.push({ ...section, blocks: opening });
    const first = blocks.slice(opening.length).find(({ kind }) => kind === "prose");
    if (first) leftOut.push(skipped({ file, line: first.line }, name ? `The prose under "${name}".` : "Prose."));
    else if (heading && unread.has(heading) && !isOpening && !namesOnlyAGroup(name))
      leftOut.push(skipped({ file, line: heading.line }, `The heading "${name}", which has nothing under it.`));
  }

  const plain = (words: string): string => (isPlain ? words : plainText(words, { addresses: false }));
  const kept = introduction.flatMap(({ blocks }) => blocks);
  const title = sections.find(({ heading }) => heading?.depth === 1)?.headings[0];
  const legend: Legend = {
    origin: { file, line: 1 },
    title: drafts.some(({ type }) => type === "finding") ? title : undefined,
    introduction: introductionText(introduction, outline),
    areas: areasOf(imported, title, outline),
    ...readLegend(kept.flatMap(({ text }) => text.split("\n").map(plain)).join("\n")),
  };
  keepHeadings(imported, legend);
  const keptLines = new Set(kept.map(({ line }) => line));
  return { legend, notes: [...notes.filter(({ line }) => !keptLines.has(line)), ...leftOut] };
}

/** The headings over a record stay with it, but for those that only give an area, a severity or a status. */
function keepHeadings(imported: TablesReading["imported"], { areas = {} }: Legend): void {
  const saysMore = (heading: string): boolean =>
    !Object.values(areas).includes(withoutNumber(heading)) && (!namesOnlyAGroup(heading) || /\(\p{L}/u.test(heading));
  for (const [{ headings }, { stated, author }] of imported) {
    const path = headings.slice(0, -1).filter(saysMore).toReversed().join(" / ");
    if (!author)
      stated.extra = { ...stated.extra, [LISTED_UNDER]: stated.extra?.[LISTED_UNDER] ?? (path || undefined) };
  }
}

function withoutNumber(heading: string): string {
  return heading.replace(/^[\d.]+\s+/, "");
}

/** Undefined when there is only a title, which catalogue.yaml holds. */
function introductionText(sections: Section[], { lines, isPlain }: Outline): string | undefined {
  const filled = sections.filter(({ heading, blocks }) => blocks.length > 0 || heading?.depth === 1);
  if (filled.every(({ blocks }) => blocks.length === 0)) return undefined;
  const write = (text: string): string => (isPlain ? plainLine(text) : text);
  const parts = filled.map(({ heading, blocks }) => {
    const marks = heading && heading.depth < DEPTH.caption ? `${"#".repeat(heading.depth)} ` : "";
    const marked = heading ? `${marks}${write(heading.text)}\n\n` : "";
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
function areasOf(imported: TablesReading["imported"], title: string | undefined, { catalogue: { config } }: Context) {
  const pairs = new Map<string, [area: string, name: string]>();
  for (const [{ headings }, { id, type, prefix }] of imported) {
    const name = withoutNumber(headings[0] ?? "");
    const area = id ? areaOf(id, Object.keys(config.areas)) : prefix;
    if (type === "finding") pairs.set(`${area} ${name}`, [area, name]);
  }
  const all = [...pairs.values()];
  const isOwn = ([area, name]: [string, string]): boolean =>
    all.filter((other) => other[0] === area || other[1] === name).length === 1 &&
    ![area, title].includes(name) &&
    !severityInHeading(name) &&
    !statusUnder(config, [name]) &&
    !namesOnlyAGroup(name);
  return Object.fromEntries(all.filter(isOwn));
}
