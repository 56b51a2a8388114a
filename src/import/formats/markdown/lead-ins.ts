/** The lines that introduce a list or a table. Writers use them as headings, without the mark of one. */
import { doubtsAFix, leftOpenIn } from "../../tables/words/closing.ts";
import { saysOpen } from "../../tables/words/status.ts";
import { type Block, hasWords } from "./blocks.ts";
import type { Section } from "./outline.ts";
import { plainText } from "./text.ts";

export interface LeadIn {
  /** A few words on a line of their own, such as "Still open:". */
  caption?: string;
  /** Words for which a heading such as "Fixed" may no longer hold here. */
  doubt?: string;
}

/** By the line of each table, and of each of the section's list items. */
export function leadInsOf(
  { blocks }: Section,
  items: readonly { line: number; lastLine: number }[],
  lines: readonly string[],
): Map<number, LeadIn> {
  const lastLines = new Map(items.map(({ line, lastLine }) => [line, lastLine]));
  const leadIns = new Map<number, LeadIn>();
  let current: LeadIn = {};
  let prose: Block[] = [];
  let endOfItem = 0;
  for (const block of blocks) {
    if (block.kind === "table" || lastLines.has(block.line)) {
      if (prose.length > 0) current = readLeadIn(prose, leadIns.size > 0, lines);
      leadIns.set(block.line, current);
      endOfItem = lastLines.get(block.line) ?? endOfItem;
      prose = [];
    } else if (block.line > endOfItem && hasWords(block) && !/^\s*<|\n/.test(block.text)) prose.push(block);
  }
  return leadIns;
}

/** A caption such as "Still open" at the end of a section is about the sections that follow. */
export function doubtAtEndOf({ blocks }: Section, lines: readonly string[]): string | undefined {
  const last = blocks.findLast(hasWords);
  return last?.kind === "prose" && isCaption(last, lines) ? readLeadIn([last], true, lines).doubt : undefined;
}

function readLeadIn(prose: readonly Block[], interrupts: boolean, lines: readonly string[]): LeadIn {
  const last = prose.at(-1) as Block;
  if (isCaption(last, lines)) {
    const caption = plainText(last.text, { addresses: false }).replace(/:$/, "");
    return { caption, doubt: doubtsAFix(caption) || saysOpen(caption) ? caption : undefined };
  }
  // A sentence under a heading explains it. One between two lists may start something else, in any words.
  return { doubt: interrupts ? last.text : leftOpenIn(prose.map(({ text }) => text).join(" ")) };
}

/** It must plainly belong to what follows, since a bare "Fixed" may be a remark on what went before. */
function isCaption({ line, text }: Block, lines: readonly string[]): boolean {
  if (text.length > 60) return false;
  const isShort = /^(?:\S+ ){0,4}\S+$/.test(text.trim()) && !/[.!?]\W*$|:\W*\w/.test(text);
  const isMarked = /:\W*$|^\*\*.*\*\*\s*$/.test(text);
  return isShort && !/^\s*[^#\s]/.test(lines[line - 2] ?? "") && (isMarked || Boolean(lines[line]?.trim()));
}
