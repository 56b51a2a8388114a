/** The shape of a register that is a bullet list or a checklist. */
import { findCitations } from "../../../catalogue/model/cite.ts";
import { groupBy } from "../../../catalogue/model/group.ts";
import type { Context } from "../../pipeline/draft.ts";
import { isRealId } from "../../tables/id.ts";
import { mostly } from "../../tables/mostly.ts";
import type { Entry, LabelledText } from "../../tables/table.ts";
import { warningSignIn } from "../../tables/words/closing.ts";
import { type Headline, readHeadline } from "./headline.ts";
import { cellsOf, countRatings, type Details, readDetails, splitLabel } from "./labelled-lines.ts";
import { leadInsOf } from "./lead-ins.ts";
import { LEGEND, lastLineOf, type Outline, type Section } from "./outline.ts";
import { isAside, isGroupName, nameOf, namesFindings } from "./subjects.ts";

const ITEM = /^( {0,3})(?:[-*+]|\d{1,4}[.)]) +(?:(\[[^\]\w]?\]|\[[xX]\]) +)?(?=\S)/;
/** An item of a word or two, such as "Storage", which only groups the checklist within it. */
const CATEGORY = /^[-*+] [\p{L}*]{1,24}(?: [\p{L}*]{1,24})?[:*]{0,3}$/u;
const NESTED_BOX = /^ {2,3}[-*+] \[.\] /;

interface Item {
  line: number;
  lastLine: number;
  box?: string;
  /** Its first paragraph, on one line. */
  opening: string;
  /** The lines after that, without their indent. */
  below: string[];
  /** It was joined from labelled items. */
  isForm?: boolean;
}

/** The outermost items of a section's lists. */
export function itemsOf({ blocks }: Section, lines: readonly string[]): Item[] {
  const spans: { line: number; lastLine: number }[] = [];
  let outermost: number | undefined;
  for (const [index, block] of blocks.entries()) {
    const indent = block.kind === "prose" ? ITEM.exec(block.text)?.[1]?.length : undefined;
    const current = spans.at(-1);
    const goesOn =
      /^\s/.test(block.text) || (current?.lastLine === block.line - 1 && !/^(?:-{3}|\*\*)/.test(block.text));
    if (CATEGORY.test(block.text) && NESTED_BOX.test(blocks[index + 1]?.text ?? "")) outermost = undefined;
    else if (indent !== undefined && indent <= (outermost ?? indent)) {
      outermost = indent;
      spans.push({ line: block.line, lastLine: block.line });
    } else if (current && outermost !== undefined && goesOn) current.lastLine = lastLineOf(block);
    else outermost = undefined;
  }

  const items = spans.map(({ line, lastLine }) => {
    const [first = "", ...others] = lines.slice(line - 1, lastLine);
    const [marker = "", , box] = ITEM.exec(first) ?? [];
    const wrapped = others.findIndex((text) => /^\s*(?:$|[-*+>|] |\d+[.)] |```|\**[\w ]{1,20}\**:)/.test(text));
    const below = others.splice(wrapped < 0 ? others.length : wrapped);
    const indent = Math.min(...below.filter((text) => text.trim()).map((text) => text.search(/\S/)));
    const opening = [first.slice(marker.length), ...others].map((text) => text.trim()).join(" ");
    return { line, lastLine, box, opening, below: below.map((text) => text.slice(indent)) };
  });
  return joinForms(items, lines);
}

/** Items that stand together under one heading, and perhaps a caption. */
interface List {
  headings: string[];
  /** It only introduces the sections below it. */
  isPreface: boolean;
  items: (Item & { headline: Headline; details: Details; doubt?: string })[];
}

/** `hasOthers` says that the document has findings in another shape, beside which a list needs more to show for itself. */
export function findLists(
  sections: readonly Section[],
  { file, lines, isPlain }: Outline,
  { isId, hasOthers }: { isId: (id: string) => boolean; hasOthers: boolean },
  context: Context,
): Entry[][] {
  const lists = sections.flatMap((section) => listsIn(section, lines, isId, context));
  const isAlone = !hasOthers && !lists.some(hasIds);
  return lists
    .filter((list) => surelyListsFindings(list, context) || (isAlone && mayListFindings(list, file)))
    .map(({ headings, items }) =>
      items.map(({ line, lastLine, box, opening, headline, details, doubt = warningSignIn(opening) }): Entry => {
        const tags: LabelledText[] = box ? [["Status", box], ...headline.tags] : headline.tags;
        const cells = cellsOf({ ...headline, tags }, details, isPlain);
        return { origin: { file, line }, lastLine, headings, doubt, cells };
      }),
    );
}

function listsIn(section: Section, lines: readonly string[], isId: (id: string) => boolean, context: Context): List[] {
  const all = itemsOf(section, lines);
  const leadIns = leadInsOf(section, all, lines);
  const items = all
    .map((item) => ({
      ...item,
      ...leadIns.get(item.line),
      headline: readHeadline(item.opening, isId),
      details: readDetails(item.below, context),
    }))
    .filter(({ opening, headline }) => saysSomething(opening, headline));
  return [...groupBy(items, ({ caption }) => caption)].map(([caption, items]) => ({
    headings: caption ? [caption, ...section.headings] : section.headings,
    isPreface: section.children.length > 0 && section.headings.length <= 1,
    items,
  }));
}

function hasIds({ headings: [heading = ""], items }: List): boolean {
  return !LEGEND.test(heading) && mostly(items, ({ headline, isForm }) => isForm || isRealId(headline.id));
}

function surelyListsFindings(list: List, context: Context): boolean {
  const { headings, items, isPreface } = list;
  const [heading = ""] = headings;
  const isRated = mostly(items, ({ headline, details }) =>
    countRatings([...headline.tags, ...details.cells], context, ["severity"]),
  );
  const isNamed = !isPreface && isGroupName(heading) && namesFindings(heading);
  return hasIds(list) || (!isAside(headings) && (isRated || isNamed));
}

function mayListFindings({ headings, items, isPreface }: List, file: string): boolean {
  const isDetailed = mostly(
    items,
    ({ box, opening, details }) => box || findCitations(opening)[0]?.start || details.cells.length > 0,
  );
  return !isAside(headings) && (isDetailed || (!isPreface && [...headings, nameOf(file)].some(namesFindings)));
}

/**
 * A form spreads one finding over several items, as in `- ID: Q-1`, `- Title: …` and `- Status: Open`. It ends where a
 * label comes again, an item has none, or a line is blank. Its title becomes the opening, and the rest stands below.
 */
function joinForms(items: readonly Item[], lines: readonly string[]): Item[] {
  const runs: { labels: Set<string | undefined>; items: Item[] }[] = [];
  for (const item of items) {
    const label = item.box ? undefined : splitLabel(item.opening)?.[0].toLowerCase();
    const run = runs.at(-1);
    const isNext = run?.items.at(-1)?.lastLine === item.line - 1;
    if (label && run && isNext && !run.labels.has(label) && !run.labels.has(undefined)) {
      run.labels.add(label);
      run.items.push(item);
    } else runs.push({ labels: new Set([label]), items: [item] });
  }

  return runs.flatMap(({ labels, items }) => {
    const title = items[[...labels].indexOf("title")];
    if (!title || items.length === 1) return items;
    const others = items.filter((item) => item !== title);
    return {
      line: items[0]?.line ?? title.line,
      lastLine: items.at(-1)?.lastLine ?? title.lastLine,
      opening: splitLabel(title.opening)?.[1] ?? "",
      below: [...title.below, ...others.flatMap(({ line, lastLine }) => lines.slice(line - 1, lastLine))],
      isForm: true,
    };
  });
}

/** A tally, a line of a table of contents and "None" are no findings. */
function saysSomething(opening: string, { title, rest }: Headline): boolean {
  const isEmpty = /^\W*(?:none|n\/a|nothing|no (?:\w+ ){0,3}(?:issues|findings|bugs))\b[^:]{0,30}$/i.test(title);
  const isTally = /^\d+(?: \w+)?(?: \(.*)?$/.test((rest || title.replace(/^[^:]*: */, "")).replaceAll("*", ""));
  return /\p{L}/u.test(title) && !isEmpty && !isTally && !/^\[.*\]\(#[^()]*\)$/.test(opening);
}
