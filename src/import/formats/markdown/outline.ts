/** A document as its sections, each with the headings above it. */
import type { Source } from "../../../base/text/diagnostic.ts";
import { type Block, CAPTION_DEPTH, type Heading, hasWords, readBlocks } from "./blocks.ts";
import { plainText } from "./text.ts";

/** A heading and what stands under it, up to the next. */
export interface Section {
  heading?: Heading;
  /** Its own heading and those above it as plain text, nearest first. */
  headings: string[];
  blocks: Block[];
  children: Section[];
}

export interface Outline {
  file: string;
  lines: string[];
  /** It was copied from a rendered page, and so has no markup. */
  isPlain: boolean;
  /** In the document's order. The first has no heading, and the others lie within it. */
  sections: Section[];
}

export function readOutline({ file, text }: Source): Outline {
  const isPlain = !/^#{1,6} /m.test(text) && !(/\.(?:md|markdown)$/i.test(file) && /`|\*\*|\]\(|\\[_*|]/.test(text));
  const root: Section = { headings: [], blocks: [], children: [] };
  const sections = [root];
  let above: Section[] = [];
  const start = (heading: Heading | undefined): Section => {
    const parent = above[0] ?? root;
    const name = heading && (isPlain ? heading.text : plainText(heading.text, { addresses: false }));
    const headings = name === undefined ? parent.headings : [name, ...parent.headings];
    const section = { heading, headings, blocks: [], children: [] };
    parent.children.push(section);
    sections.push(section);
    return section;
  };

  for (const block of readBlocks(text, isPlain)) {
    const current = sections.at(-1) ?? root;
    const hasItsTable = current.heading?.depth === CAPTION_DEPTH && current.blocks.some(({ kind }) => kind === "table");
    if (block.kind === "heading") {
      above = above.filter(({ heading }) => (heading?.depth ?? 0) < block.depth);
      above.unshift(start(block));
    } else if (hasItsTable && block.kind === "table") {
      above.shift();
      start(undefined).blocks.push(block);
    } else current.blocks.push(block);
  }
  return { file, lines: text.split("\n"), isPlain, sections };
}

/** A section and all within it, in order. */
export function sectionsWithin(section: Section): Section[] {
  return [section, ...section.children.flatMap(sectionsWithin)];
}

export function isEmpty({ blocks, children }: Section): boolean {
  return children.length === 0 && !blocks.some(hasWords);
}

export function lastLineOf({ line, text }: Block): number {
  return line + text.split("\n").length - 1;
}

/** A heading over what explains the register's words. */
export const LEGEND =
  /\b(?:legend|glossary|abbreviations|definitions)\b|^key$|(?:severity|priority|status|risk) (?:guide|scale|levels|key|classifications?|ratings)/i;
