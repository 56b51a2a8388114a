/** Every heading, caption and paragraph with an id, as the finding that it would be. */
import { groupBy } from "../../../catalogue/model/group.ts";
import { isRealId } from "../../tables/id.ts";
import { roleNamed } from "../../tables/names.ts";
import type { Entry } from "../../tables/table.ts";
import { isAside, isSentence, namesFindings } from "../../tables/words/sections.ts";
import { BULLET, hasWords, lastLineOf } from "./blocks.ts";
import { readDetails, splitLabel, toCells } from "./details.ts";
import { DEPTH, type Outline, type Section, sectionsWithin } from "./outline.ts";
import { doubtIn, isOwnLine, type Unit } from "./units.ts";

export function readHeadings(outline: Outline): Unit[] {
  const namesakes = groupBy(outline.sections, ({ heading }) => heading?.text.toLowerCase());
  const roleOf = (label = "") => roleNamed(label, outline)?.role ?? "";
  /** "Root cause" is part of a finding: it is a known label, or stands under other headings too. */
  const isPart = ({ heading, headings: [name = ""], parent }: Section): boolean =>
    !heading ||
    (!heading.headline.id &&
      heading.depth !== DEPTH.paragraph &&
      (Boolean(roleOf(name)) ||
        /^(?:severity|status)$/.test(roleOf(splitLabel(name)?.[0])) ||
        Boolean(namesakes.get(heading.text.toLowerCase())?.some((other) => other.parent !== parent))));
  const isRated = ({ blocks }: Section): boolean =>
    blocks.some(({ text }) => roleOf(splitLabel(text)?.[0]) === "severity");

  return outline.sections.flatMap((section) => {
    const { heading, parent } = section;
    if (!heading || !parent || isPart(section) || heading.depth % 1) return [];
    const within = sectionsWithin(section);
    // What has a severity of its own is another finding, at whichever depth it was typed.
    const next = within.findIndex(
      (each, at) => at > 0 && !isPart(each) && isRated(each) && (each.heading?.depth ?? 0) < DEPTH.caption,
    );
    if (next > 0) within.length = next;
    const foreign = within
      .slice(1)
      .find((each) => !isPart(each) && each.heading?.depth !== DEPTH.caption && each.heading?.depth !== DEPTH.label);
    const isTitle = heading.depth === 1 && parent.children.length === 1;
    const unit = readHeading({ ...section, heading }, within, foreign?.heading?.line, outline);
    const isChapter =
      isTitle ||
      section.children.filter(
        (child) => isRealId(child.heading?.headline.id) && child.heading?.depth !== DEPTH.paragraph,
      ).length > 1;
    return isChapter && !isRated(section) ? [] : { ...unit, parent };
  });
}

/** Its own lines end at `foreignLine`, where a heading starts that is no part of it. */
function readHeading(
  { heading, headings, blocks }: Section & Required<Pick<Section, "heading">>,
  within: readonly Section[],
  foreignLine: number | undefined,
  outline: Outline,
): Omit<Unit, "parent"> {
  const { line, depth, text } = heading;
  const last = within.at(-1);
  const lastLine = lastLineOf(last?.blocks.at(-1) ?? last?.heading ?? heading);
  const lines = outline.lines.slice(line, lastLine);
  const isOwn = isOwnLine(lines, line + 1, outline, foreignLine);
  const details = readDetails(lines, isOwn, outline);

  const headline = { ...heading.headline };
  if (depth === DEPTH.paragraph && !/^[^*]{0,4}\*\*.*\p{L}{3}.*\p{L} .*\*\*/u.test(text)) {
    // With no title in bold, the paragraph is the description, and its first sentence will be the title.
    headline.rest = (headline.id ? [headline.title, headline.rest].join(" ") : (splitLabel(text)?.[1] ?? "")).trim();
    headline.title = "";
  }
  const { id, noun, title, rest } = headline;
  const entry: Entry = {
    origin: { file: outline.file, line },
    lastLine,
    headings: headings.slice(1),
    doubt: doubtIn(text),
    lead: [text, ...lines.filter((_, index) => isOwn(index))].join("\n"),
    ...toCells(headline, details, outline),
  };

  const filled = blocks.filter(hasWords);
  const listed = filled.filter(({ kind, text }) => kind === "table" || BULLET.test(text) || /^\s/.test(text));
  const isOverList = listed.length > 0 && listed.length >= filled.length - 1;
  const holdsIds =
    listed.filter((block) => outline.ids.has(block.kind === "table" ? lastLineOf(block) : block.line)).length >
    listed.length / 2;
  const looksLikeGroup =
    foreignLine !== undefined ||
    (isOverList && !isRealId(id) && (holdsIds || !isSentence(title) || namesFindings(title)));
  const isEmpty = !(title || rest) || (!id && (isAside([title], "heading") || !/\p{L}/u.test(rest + lines.join())));

  const kind = depth === DEPTH.paragraph ? "paragraph" : depth >= DEPTH.caption ? "caption" : `h${depth}`;
  const number = [noun, id?.replace(/\d+/g, "1").replaceAll("-", ".")].filter(Boolean).join("-");
  const name =
    isRealId(id) && !noun
      ? `${kind.replace(/h\d/, "heading")}:id`
      : isRealId(id)
        ? `${kind}:ID-1`
        : [kind, number].filter(Boolean).join(":");
  return {
    name,
    entry,
    fields: details.fields,
    looksLikeGroup,
    isEmpty,
    opening: splitLabel(text)?.[1] && splitLabel(text)?.[0],
  };
}
