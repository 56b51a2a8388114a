/** A document as its sections. Besides a heading, a caption or a paragraph that opens with an id starts one. */
import type { Source } from "../../../base/text/diagnostic.ts";
import type { Context } from "../../pipeline/draft.ts";
import { formOf, isRealId, readId } from "../../tables/id.ts";
import { roleNamed } from "../../tables/names.ts";
import { namesFindings } from "../../tables/words/sections.ts";
import { type Block, BULLET, type Heading, readBlocks } from "./blocks.ts";
import { splitLabel } from "./details.ts";
import { type Headline, type HeadlineContext, idsAmong, readHeadline } from "./headline.ts";
import { splitRow } from "./pipes.ts";
import { plainText } from "./text.ts";

/** A heading and what stands under it, up to the next. */
export interface Section {
  heading?: Heading & { headline: Headline };
  /** Its own heading and those above it as plain text, nearest first. */
  headings: string[];
  blocks: Block[];
  parent?: Section;
  children: Section[];
}

export interface Outline extends Context, Pick<HeadlineContext, "isId"> {
  file: string;
  lines: string[];
  /** It was copied from a rendered page, and so has no markup. */
  isPlain: boolean;
  /** In the document's order. The first has no heading, and the others lie within it. */
  sections: Section[];
  /** The ids that open a heading, a paragraph, a list item or a row, by line. */
  ids: Map<number, string>;
}

/** The depths of the lines that work as headings without the mark of one. A label is a caption within a paragraph. */
export const DEPTH = { caption: 7, paragraph: 8, label: 9 };

export function readOutline({ file, text }: Source, context: Context): Outline {
  const isPlain = !/^#{1,6} /m.test(text) && !(/\.(?:md|markdown)$/i.test(file) && /`|\*\*|\]\(|\\[_*|]/.test(text));
  const lines = text.split("\n");
  const blocks = readBlocks(text, isPlain);
  const root: Section = { headings: [], blocks: [], children: [] };
  const outline = { ...context, file, lines, isPlain, sections: [root], ...findIds(blocks, lines, context) };
  const depths = findDepths(blocks, outline);

  let current = root;
  const start = (parent: Section, heading?: Section["heading"]): void => {
    const name = heading && (isPlain ? heading.text : plainText(heading.text, { addresses: false })).replace(/:$/, "");
    current = {
      heading,
      headings: name ? [name, ...parent.headings] : parent.headings,
      blocks: [],
      parent,
      children: [],
    };
    parent.children.push(current);
    outline.sections.push(current);
  };
  for (const block of blocks) {
    const depth = depths.get(block);
    if (depth) {
      const typed = block.text.replace(/<\/?(?:details|summary|b|strong)(?: open)?>/g, "").trim();
      const heading = {
        ...block,
        kind: "heading" as const,
        text: typed,
        depth,
        headline: readHeadline(typed, outline),
      };
      start(findParent(current, heading), heading);
      continue;
    }
    // A caption heads one table, and a summary what it folds away.
    const isPastCaption =
      block.kind === "table" ? current.blocks.some(({ kind }) => kind === "table") : /^<\/details>/.test(block.text);
    if (isPastCaption && current.heading?.depth === DEPTH.caption) start(current.parent ?? root);
    current.blocks.push(block);
  }
  return outline;
}

/** A finding's heading ends that of the finding before, also where one of them is typed a level off. */
function findParent(section: Section, heading: NonNullable<Section["heading"]>): Section {
  const { parent, children, heading: above } = section;
  if (!parent) return section;
  const [id = "", earlier = ""] = [heading.headline.id, above?.headline.id];
  const isNext = isRealId(earlier || undefined)
    ? formOf(id) === formOf(earlier)
    : earlier !== "" &&
      Number(id) === Number(earlier) + 1 &&
      section.blocks.length > 0 &&
      !namesFindings(above?.text ?? "") &&
      !children.some((child) => child.heading?.headline.id);
  const outer = findParent(parent, heading);
  return outer === parent && above && above.depth < heading.depth && !isNext ? section : outer;
}

function findIds(
  blocks: readonly Block[],
  lines: readonly string[],
  { options }: Context,
): Pick<Outline, "ids" | "isId"> {
  const openings = blocks.filter(
    ({ kind, line, text }) =>
      kind !== "table" &&
      /\d/.test(text.slice(0, 60)) &&
      (/^\s*(?:[-*+]|\d+[.)])/.test(text) || kind === "heading" || !/^[^#]/.test(lines[line - 2] ?? "")),
  );
  const idsBy = (isId: Outline["isId"]): [number, string][] =>
    openings.flatMap(({ line, text }) => {
      const { id } = readHeadline(text.replace(BULLET, "").slice(0, 200), { options, isId });
      return id && isRealId(id) ? [[line, id]] : [];
    });
  const inTables = blocks
    .flatMap((block) => (block.kind === "table" ? block.rows : []))
    .flatMap(({ line, text }): [number, string][] => {
      const id = readId(splitRow(text)[0] ?? "");
      return id && isRealId(id) ? [[line, id]] : [];
    });
  const isId = idsAmong(
    idsBy(() => true).map(([, id]) => id),
    inTables.map(([, id]) => id),
  );
  return { isId, ids: new Map([...idsBy(isId), ...inTables]) };
}

function findDepths(blocks: readonly Block[], outline: Outline): Map<Block, number> {
  const { lines, ids } = outline;
  const headed = new Set(blocks.flatMap(({ kind, line }) => (kind === "heading" && ids.get(line)) || []));
  const depths = new Map<Block, number>();
  let subjects: Block[] = [];
  let isInParagraph = false;
  for (const [index, block] of blocks.entries()) {
    const { line, text } = block;
    const next = blocks[index + 1];
    if (block.kind === "heading") [subjects, isInParagraph] = [[], false];
    if (block.kind === "heading") depths.set(block, block.depth);
    if (block.kind !== "prose" || BULLET.test(text) || /^\s|\n/.test(text)) continue;

    const id = ids.get(line);
    const isSetOff = /^\P{L}{0,4}(?:\*\*|\[)|^\S+(?: \d+)?(?:[:.]| [—–([-])/u.test(text);
    const isBold = /^\*\*[^*]+\*\*:?\s*$|<\/summary>\s*$/.test(text);
    const isOverList = next?.kind === "table" || BULLET.test(next?.text ?? "");
    const isShort = /^(?:[^\s.!?:]+ ){0,4}[^\s.!?:]+:?\s*$/.test(text) && !/^[^#]/.test(lines[line - 2] ?? "");
    const role = roleNamed(splitLabel(text)?.[0] ?? "", outline)?.role;
    if (id ? isSetOff && !headed.has(id) : /^\*\*.{0,20}\d/.test(text) && readHeadline(text, outline).id) {
      depths.set(block, DEPTH.paragraph);
      isInParagraph = true;
    } else if (
      isBold ? !splitLabel(text)?.[1] : isShort && isOverList && (text.includes(":") || next?.line === line + 1)
    ) {
      // A caption at the end of a section, such as "Still open", is about the sections that follow.
      const depth = isInParagraph && (role || text.includes(":")) ? DEPTH.label : DEPTH.caption;
      depths.set(block, next?.kind === "heading" && isShort ? next.depth - 0.5 : depth);
    } else if (role === "subject" || role === "title") {
      // Paragraphs that open alike, as with "Bug:", stand for several findings under one heading.
      const earlier = subjects.findLast((each) => splitLabel(each.text)?.[0] === splitLabel(text)?.[0]);
      if (earlier) for (const each of [earlier, block]) depths.set(each, DEPTH.paragraph);
      subjects.push(block);
    }
  }
  return depths;
}

/** A section and all within it, in order. */
export function sectionsWithin(section: Section): Section[] {
  return [section, ...section.children.flatMap(sectionsWithin)];
}
