/** Every outermost list item, as the finding that it would be. */
import { isRealId } from "../../tables/id.ts";
import { roleNamed } from "../../tables/names.ts";
import { type Block, BULLET, hasWords, lastLineOf } from "./blocks.ts";
import { readDetails, splitLabel, toCells } from "./details.ts";
import { readHeadline } from "./headline.ts";
import type { Outline, Section } from "./outline.ts";
import { doubtIn, isOwnLine, type Unit } from "./units.ts";

/** An item of a word or two, such as "Storage", which only groups the checklist within it. */
const CATEGORY = /^[-*+] [\p{L}*]{1,24}(?: [\p{L}*]{1,24})?[:*]{0,3}\n {2,3}[-*+] \[.\] /u;

interface Item {
  line: number;
  lastLine: number;
  /** The prose that broke the list off before it. What follows may be something else than the heading says. */
  interruption?: string;
  /** Where its title stands, if it was joined from labelled items. */
  titleLine?: number;
}

export function readLists(outline: Outline): Unit[] {
  return outline.sections.flatMap((section) => {
    const units = joinForms(findItems(section.blocks), outline.lines).flatMap((item) =>
      readItem(item, section, outline),
    );
    // One list is one shape, although an item may lack its id.
    return units.filter(({ name }) => name === "list:id").length >= Math.max(2, units.length / 3)
      ? units.map((unit) => ({ ...unit, name: "list:id" }))
      : units;
  });
}

function findItems(blocks: readonly Block[]): Item[] {
  const items: Item[] = [];
  let outermost: number | undefined;
  let interruption: string | undefined;
  for (const [index, block] of blocks.entries()) {
    const indent = block.kind === "prose" ? BULLET.exec(block.text)?.[1]?.length : undefined;
    const current = items.at(-1);
    const goesOn =
      /^\s/.test(block.text) || (current?.lastLine === block.line - 1 && !/^(?:-{3}|\*\*)/.test(block.text));
    if (CATEGORY.test(`${block.text}\n${blocks[index + 1]?.text}`)) outermost = undefined;
    else if (indent !== undefined && indent <= (outermost ?? 3)) {
      outermost = indent;
      items.push({ line: block.line, lastLine: block.line, interruption });
    } else if (current && outermost !== undefined && goesOn) current.lastLine = lastLineOf(block);
    else {
      outermost = undefined;
      if (current && hasWords(block) && !/^\s*<|\n/.test(block.text)) interruption = block.text;
    }
  }
  return items;
}

/** A form spreads one finding over `- ID: Q-1`, `- Title: …` and so on, up to a repeated label, a gap or a plain item. */
function joinForms(items: readonly Item[], lines: readonly string[]): Item[] {
  const runs: Map<string | undefined, Item>[] = [];
  for (const [index, item] of items.entries()) {
    const label = splitLabel(lines[item.line - 1] ?? "")?.[0].toLowerCase();
    const run = runs.at(-1);
    const isNext = items[index - 1]?.lastLine === item.line - 1;
    if (label && run && isNext && !run.has(label) && !run.has(undefined)) run.set(label, item);
    else runs.push(new Map([[label, item]]));
  }
  return runs.flatMap((run) => {
    const [first, ...others] = run.values();
    const [title, last] = [run.get("title"), others.at(-1)];
    return first && title && last ? { ...first, lastLine: last.lastLine, titleLine: title.line } : [...run.values()];
  });
}

function readItem({ line, lastLine, interruption, titleLine }: Item, section: Section, outline: Outline): Unit | [] {
  const lines = outline.lines.slice(line - 1, lastLine);
  const [first = ""] = lines.splice((titleLine ?? line) - line, 1);
  const end = lines.findIndex((text) => /^\s*(?:$|[-*+>|] |\d+[.)] |```|\**[\p{L} ]{1,20}\**:)/u.test(text));
  const wrapped = lines.splice(0, end < 0 ? lines.length : end);
  const typed = [first.replace(BULLET, ""), ...wrapped].map((text) => text.trim()).join(" ");
  const [label = "", value = ""] = splitLabel(typed) ?? [];
  const headline = readHeadline(titleLine ? value : typed, outline);

  const indent = lines.reduce((least, text) => (text.trim() ? Math.min(least, text.search(/\S/)) : least), 99);
  const below = lines.map((text) => text.slice(indent));
  const isOwn = titleLine ? () => true : isOwnLine(below, lastLine - below.length + 1, outline);
  const details = readDetails(below, isOwn, outline);
  const entry = {
    origin: { file: outline.file, line },
    lastLine,
    headings: section.headings,
    doubt: interruption ?? doubtIn(typed),
    denial: below.some((text) => /^\s*[-*+] \[ \]/.test(text)) ? "An item under it is not ticked" : undefined,
    lead: [typed, ...below].join("\n"),
    ...toCells(headline, details, outline),
  };

  // A tally, a line of a table of contents, "None" and a labelled line of some other finding are no findings.
  const isTally = /^\d+(?: \p{L}+)?(?:$|,| \()/u.test((headline.rest || value).replaceAll("*", ""));
  const isField = !titleLine && value !== "" && !["subject", undefined].includes(roleNamed(label, outline)?.role);
  const isNone =
    /^\W*(?:none|n\/a|nothing|no (?:\w+ ){0,3}(?:issues|findings|bugs))\b[^:]{0,30}$|^\[.*\]\(#[^()]*\)$/i.test(typed);
  if (isTally || isField || isNone || !/\p{L}/u.test(headline.title)) return [];
  const name = isRealId(headline.id) || titleLine ? "list:id" : /^\s*\d/.test(first) ? "list:1" : "list";
  return { name, parent: section, entry, fields: details.fields };
}
