/** Every heading, caption and paragraph with an id, as the finding that it would be. */
import { groupBy } from "../../../catalogue/model/group.ts";
import { isRealId } from "../../tables/id.ts";
import { roleNamed } from "../../tables/names.ts";
import type { Entry } from "../../tables/table.ts";
import { isAside, isSentence, LEGEND, namesFindings } from "../../tables/words/sections.ts";
import { type Block, BULLET, hasWords, lastLineOf } from "./blocks.ts";
import { readDetails, splitLabel, toCells } from "./details.ts";
import type { Headline } from "./headline.ts";
import { DEPTH, type Outline, type Section, sectionsWithin } from "./outline.ts";
import { doubtIn, isOwnLine, type Unit } from "./units.ts";

export function readHeadings(outline: Outline): Unit[] {
  const namesakes = groupBy(outline.sections, ({ heading }) => heading?.text.toLowerCase());
  const roleOf = (label = "") => roleNamed(label, outline)?.role;
  /** "Root cause" is part of a finding: it is a known label, or stands under other headings too. */
  const isPart = ({ heading, headings: [name = ""], parent }: Section): boolean => {
    if (!heading || isRealId(heading.headline.id) || heading.depth === DEPTH.paragraph) return !heading;
    const isLabel = roleOf(name) || ["severity", "status"].includes(roleOf(splitLabel(name)?.[0]) ?? "");
    return Boolean(isLabel || namesakes.get(heading.text.toLowerCase())?.some((other) => other.parent !== parent));
  };
  const isRated = ({ blocks }: Section): boolean =>
    blocks.some(({ text }) => roleOf(splitLabel(text)?.[0]) === "severity");
  const isForeign = (section: Section): boolean =>
    !isPart(section) && ![DEPTH.caption, DEPTH.label].includes(section.heading?.depth ?? 0);

  return outline.sections.flatMap((section) => {
    const { heading, parent, children } = section;
    // A caption over headings has a depth between two levels.
    if (!heading || !parent || isPart(section) || heading.depth % 1) return [];
    const withIds = children.filter(
      ({ heading }) => isRealId(heading?.headline.id) && heading?.depth !== DEPTH.paragraph,
    );
    const isChapter = withIds.length > 1 || (heading.depth === 1 && parent.children.length === 1);
    if (isChapter && !isRated(section)) return [];

    const within = children.flatMap(sectionsWithin);
    // What has a severity of its own is another finding, at whichever depth it was typed.
    const next = within.findIndex((each) => isForeign(each) && isRated(each));
    if (next >= 0) within.length = next;
    const last = within.at(-1) ?? section;
    const lastLine = lastLineOf(last.blocks.at(-1) ?? last.heading ?? heading);
    return readHeading({ ...section, heading, parent }, lastLine, within.find(isForeign)?.heading?.line, outline);
  });
}

/** Its own lines end at `foreignLine`, where a heading starts that is no part of it. */
function readHeading(
  { heading, headings, blocks, parent }: Required<Section>,
  lastLine: number,
  foreignLine: number | undefined,
  outline: Outline,
): Unit | [] {
  const { line, depth, text } = heading;
  const lines = outline.lines.slice(line, lastLine);
  const isOwn = isOwnLine(lines, line + 1, outline, foreignLine);
  const details = readDetails(lines, isOwn, outline);

  const headline = { ...heading.headline };
  if (depth === DEPTH.paragraph && !/^[^*]{0,4}\*\*.*\p{L}{3}.*\p{L} .*\*\*/u.test(text)) {
    // With no title in bold, the paragraph is the description, and its first sentence will be the title.
    headline.rest = (headline.id ? [headline.title, headline.rest].join(" ") : (splitLabel(text)?.[1] ?? "")).trim();
    headline.title = "";
  }
  const { id, title, rest } = headline;
  const hasText = /\p{L}/u.test(rest + lines.join());
  const isNothing = id
    ? !title && (!hasText || (depth === DEPTH.paragraph && !rest))
    : !(title || rest) || !hasText || LEGEND.test(title);
  if (isNothing) return [];
  const entry: Entry = {
    origin: { file: outline.file, line },
    lastLine,
    headings: headings.slice(1),
    doubt: doubtIn(text),
    lead: [text, ...lines.filter((_, index) => isOwn(index))].join("\n"),
    ...toCells(headline, details, outline),
  };

  const isTopic = !isRealId(id) && (!isSentence(title) || namesFindings(title));
  const looksLikeGroup = foreignLine !== undefined || (isTopic && isOverAList(blocks));
  const [label, value] = splitLabel(text) ?? [];
  const looksLikeAside = !id && isAside([title], "heading");
  return {
    name: nameShape(depth, headline),
    parent,
    entry,
    fields: details.fields,
    opening: value && label,
    looksLikeGroup,
    looksLikeAside,
  };
}

function isOverAList(blocks: readonly Block[]): boolean {
  const filled = blocks.filter(hasWords);
  const listed = filled.filter(({ kind, text }) => kind === "table" || BULLET.test(text) || /^\s/.test(text));
  return listed.length > 0 && listed.length >= filled.length - 1;
}

/** `h2`, `h3:1.1`, `h3:Fix-1` or `paragraph:id`. Headings with ids are one shape at every level. */
function nameShape(depth: number, { id, noun }: Headline): string {
  const kind = depth === DEPTH.paragraph ? "paragraph" : depth >= DEPTH.caption ? "caption" : `h${depth}`;
  if (!id) return kind;
  if (isRealId(id)) return noun && id.startsWith(`${noun}-`) ? `${kind}:ID-1` : `${kind.replace(/h\d/, "heading")}:id`;
  return `${kind}:${noun ? `${noun}-` : ""}${id.replace(/\d+[a-z]?/g, "1").replaceAll("-", ".")}`;
}
