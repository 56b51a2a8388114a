/** The shape of a register that is a bullet list or a checklist. */
import { findCitations } from "../../../catalogue/model/cite.ts";
import type { Context } from "../../pipeline/draft.ts";
import { isRealId } from "../../tables/id.ts";
import { mostly } from "../../tables/mostly.ts";
import type { Entry, LabelledText } from "../../tables/table.ts";
import { type Headline, readHeadline } from "./headline.ts";
import { cellsOf, countRatings, readDetails } from "./labelled-lines.ts";
import { LEGEND, lastLineOf, type Outline, type Section } from "./outline.ts";
import { isAside, isGroupName, nameOf, namesFindings } from "./subjects.ts";

const ITEM = /^( {0,3})(?:[-*+]|\d{1,4}[.)]) +(?:(\[[^\]\w]?\]|\[[xX]\]) +)?(?=\S)/;

interface Item {
  line: number;
  lastLine: number;
  box?: string;
  /** Its first paragraph, on one line. */
  opening: string;
  /** The lines after that, without their indent. */
  below: string[];
}

/** The outermost items of a section's lists. */
export function itemsOf({ blocks }: Section, lines: readonly string[]): Item[] {
  const spans: { line: number; lastLine: number }[] = [];
  let outermost: number | undefined;
  for (const block of blocks) {
    const indent = block.kind === "prose" ? ITEM.exec(block.text)?.[1]?.length : undefined;
    const current = spans.at(-1);
    const goesOn =
      /^\s/.test(block.text) || (current?.lastLine === block.line - 1 && !/^(?:-{3}|\*\*)/.test(block.text));
    if (indent !== undefined && indent <= (outermost ?? indent)) {
      outermost = indent;
      spans.push({ line: block.line, lastLine: block.line });
    } else if (current && outermost !== undefined && goesOn) current.lastLine = lastLineOf(block);
    else outermost = undefined;
  }

  return spans.map(({ line, lastLine }) => {
    const [first = "", ...others] = lines.slice(line - 1, lastLine);
    const [marker = "", , box] = ITEM.exec(first) ?? [];
    const wrapped = others.findIndex((text) => /^\s*(?:$|[-*+>|] |\d+[.)] |```|\**[\w ]{1,20}\**:)/.test(text));
    const below = others.splice(wrapped < 0 ? others.length : wrapped);
    const indent = Math.min(...below.filter((text) => text.trim()).map((text) => text.search(/\S/)));
    const opening = [first.slice(marker.length), ...others].map((text) => text.trim()).join(" ");
    return { line, lastLine, box, opening, below: below.map((text) => text.slice(indent)) };
  });
}

/** `hasOthers` says that the document has findings in another shape, beside which a list needs more to show for itself. */
export function findLists(
  sections: readonly Section[],
  { file, lines, isPlain }: Outline,
  { isId, hasOthers }: { isId: (id: string) => boolean; hasOthers: boolean },
  context: Context,
): Entry[][] {
  const lists = sections.map((section) => {
    const items = itemsOf(section, lines)
      .map((item) => ({
        ...item,
        headline: readHeadline(item.opening, isId),
        details: readDetails(item.below, context),
      }))
      .filter(({ opening, headline }) => saysSomething(opening, headline));
    const [heading = ""] = section.headings;
    const hasIds = !LEGEND.test(heading) && mostly(items, ({ headline }) => isRealId(headline.id));
    const isRated = mostly(items, ({ headline, details }) =>
      countRatings([...headline.tags, ...details.cells], context, ["severity"]),
    );
    const isInAside = isAside(section.headings);
    const hasEntries = section.children.length > 0 && section.headings.length <= 1;
    const isSure =
      hasIds || (!isInAside && (isRated || (isGroupName(heading) && namesFindings(heading) && !hasEntries)));
    const isLikely =
      !isInAside &&
      (mostly(
        items,
        ({ box, opening, details }) => box || findCitations(opening)[0]?.start || details.cells.length > 0,
      ) ||
        (!hasEntries && [...section.headings, nameOf(file)].some(namesFindings)));
    return { section, items, isSure, isLikely, hasIds };
  });

  const isAlone = !hasOthers && !lists.some(({ hasIds }) => hasIds);
  return lists
    .filter(({ isSure, isLikely }) => isSure || (isLikely && isAlone))
    .map(({ section, items }) =>
      items.map(({ line, lastLine, box, headline, details }): Entry => {
        const tags: LabelledText[] = box ? [["Status", box], ...headline.tags] : headline.tags;
        return {
          origin: { file, line },
          lastLine,
          headings: section.headings,
          cells: cellsOf({ ...headline, tags }, details, isPlain),
        };
      }),
    );
}

/** A tally, a line of a table of contents and "None" are no findings. */
function saysSomething(opening: string, { title, rest }: Headline): boolean {
  const isEmpty = /^\W*(?:none|n\/a|nothing|no (?:\w+ ){0,3}(?:issues|findings|bugs))\b[^:]{0,30}$/i.test(title);
  const isTally = /^\d+(?: \w+)?(?: \(.*)?$/.test((rest || title.replace(/^[^:]*: */, "")).replaceAll("*", ""));
  return /\p{L}/u.test(title) && !isEmpty && !isTally && !/^\[.*\]\(#[^()]*\)$/.test(opening);
}
