/** A heading or a list item's first line, such as `[HIGH] SEC-3: Tokens are logged (fixed)`, taken apart. */
import { areaOf } from "../../../catalogue/model/ids.ts";
import { isBareNumber, readId } from "../../tables/id.ts";
import type { LabelledText } from "../../tables/table.ts";
import { readClosing } from "../../tables/words/closing.ts";
import { undecorated } from "../../tables/words/phrases.ts";
import { severityInLabel } from "../../tables/words/severity.ts";

export interface Headline {
  id?: string;
  /** Its severity and status, where it has them. */
  tags: LabelledText[];
  /** Markdown. */
  title: string;
  /** What follows a title that is set in bold. */
  rest: string;
}

/** Stands for the end of the bold words that open a line. */
const END_OF_BOLD = "\uFDD0";
const SIGNS = /^(?:[\p{Extended_Pictographic}✓✗☐]\uFE0F?|:[a-z_]+:)/u;
const BRACKETS = /^(?:\[([^[\]]{1,60})\](?:\([^()\s]*\))?|\(([^()]{1,60})\)|`([^`]{1,30})`)/;
const TAGS_AS_CODE = /^`((?:\[[A-Z][^[\]`]{0,29}\] ?){2,})`/;
/** A few words, up to a colon, a dash or the end of the bold. */
const SET_OFF = /^([^:|—–\uFDD0]{1,40}?) *(?=[:|—–\uFDD0]| - )/;
const NOUN = /^(?:finding|issue|bug|item|debt|defect|problem|risk|vulnerability|decision) +(?=#?\S*\d)/i;
const BARE_ID =
  /^(?:(?:[A-Z][A-Za-z]*(?:[-_][A-Za-z\d]+)*?[-_.]?|[mn])\d+(?:[-.]\d+)*[a-z]?(?=[.:)]?(?: |$|\uFDD0))|#\d+\b|\d{1,4}(?:(?:\.\d+)+(?=[.):]? )|(?=[.):] )))/;
const GAP = /^[\s.:)|·—–\uFDD0-]*/;
const TRAILING =
  /(?: *[—–|-] | )(?<bold>\*\*)?(?:[[(](?<bracketed>[^[\]()]{1,60})[\])]|(?<signed>[\p{Extended_Pictographic}✓][^—–]{0,60}?))\k<bold>$|(?: [—–|-]+ |: (?=\W*(?:FIXED|RESOLVED|OPEN|CRITICAL|HIGH|MEDIUM|LOW)\b|✅)| (?=\*\*))(?<dashed>[^—–|]{1,60})$/u;
/** In a title, "closed", "dropped" or "merged" more often tells what goes wrong. */
const STATUS_WORD =
  /^(?:(?:not|partially|partly|mostly) )?(?:fixed|resolved|done|completed)\b|^(?:won'?t ?fix|false positive|by design|reopened|in progress|deferred|acknowledged|pending (?:deploy|release|review|merge|verif)|(?:open|partial|pending|wip|todo)$)/i;

/** `isId` says whether a word with the shape of an id is one. "UTF-8 is cut" opens with none. */
export function readHeadline(typed: string, isId: (id: string) => boolean): Headline {
  const headline: Headline = { tags: [], title: "", rest: "" };
  let text = typed.replaceAll("\u00A0", " ").trim().replace(TAGS_AS_CODE, "$1");
  let isStruck = false;
  for (let before = ""; before !== text; ) {
    before = text;
    isStruck ||= text.startsWith("~~");
    text = text.replace(/^~~(.+?)~~/, "$1").replace(/^\*\*(.+?)\*\*/, `$1${END_OF_BOLD}`);
    if (text === before) text = takeLeadingTag(text, headline, isId);
  }
  for (let before = ""; before !== text; ) [before, text] = [text, takeTrailingTag(text, headline)];

  // "(High)" may stand before other remarks, and then stays in the title too.
  const rating = severityInLabel(/ [[(](\p{Lu}\w+)[\])] [[(]/u.exec(text)?.[1] ?? "", []);
  if (rating) headline.tags.push(["Severity", rating]);

  const [bold = "", rest = ""] = text.split(END_OF_BOLD);
  // Bold words may only open a sentence, as in "**Retry** drops the deadline".
  const strike = (title: string): string => (isStruck && title ? `~~${title}~~` : title);
  if (/^ +\p{Ll}/u.test(rest) && !/[:.]$/.test(bold)) return { ...headline, title: strike(bold + rest) };
  for (let before = ""; before !== text; )
    [before, text] = [text, takeTrailingTag(text.split(END_OF_BOLD)[0] ?? "", headline)];
  const [enclosed = "", ...inner] = BRACKETS.exec(rest.trimStart()) ?? [];
  const tags = tagsIn(inner.find(Boolean) ?? "") ?? [];
  const remainder = tags.length > 0 ? rest.trimStart().slice(enclosed.length) : rest;
  return {
    id: headline.id,
    tags: [...headline.tags, ...tags],
    title: strike(text.replace(/[:.\s]+$/, "")),
    rest: remainder.replace(/^[\s.:—–]*(?:- )?/, ""),
  };
}

function takeLeadingTag(text: string, headline: Headline, isId: (id: string) => boolean): string {
  const after = (length: number): string => text.slice(length).replace(GAP, "");
  const [sign] = SIGNS.exec(text) ?? [];
  if (sign) {
    // "✅ Confirmed: …" ticks off the defect, and not its fix.
    const isConfirmation =
      readClosing(sign) && /^\W*(?:confirmed|reproduced|verified|valid)\b/i.test(after(sign.length));
    if (!isConfirmation) headline.tags.push(...(tagsIn(sign) ?? []));
    return after(sign.length);
  }

  const [enclosed = "", ...inner] = BRACKETS.exec(text) ?? SET_OFF.exec(text) ?? [];
  const words = inner.find(Boolean) ?? "";
  // "Done button: does nothing" opens with no status.
  const isSubject =
    !BRACKETS.test(text) && /^(?:fixed|resolved|done|completed) \p{L}+$/iu.test(words) && !readClosing(words);
  const tags = isSubject ? undefined : tagsIn(words);
  const [opening = ""] = words.split(" ");
  if (tags && !(readId(opening) && !headline.id && isId(opening))) {
    headline.tags.push(...tags);
    return after(enclosed.length);
  }
  if (headline.id) return text;

  const noun = NOUN.exec(text)?.[0] ?? "";
  const [bare = ""] = (noun ? /^#?[\w.-]*\w/ : BARE_ID).exec(text.slice(noun.length)) ?? [];
  const isWhole = BRACKETS.test(text) && BARE_ID.test(`${words}. `);
  const id = readId(isWhole ? words : bare);
  if (!id || !(isBareNumber(id) || noun || isId(id) || ((words === bare || isWhole) && /^[A-Z]+-?\d+$/.test(id))))
    return text;
  headline.id = id;
  return after(isWhole ? enclosed.length : noun.length + bare.length);
}

function takeTrailingTag(text: string, headline: Headline): string {
  const match = TRAILING.exec(text.length > 1000 ? "" : text);
  const { bracketed, signed, dashed } = match?.groups ?? {};
  const words = (bracketed ?? signed ?? dashed ?? "").replaceAll("*", "").replace(/^[[(](.*)[\])]$/, "$1");
  const tags = words ? tagsIn(words) : undefined;
  if (!match || !tags) return text;
  if (!headline.tags.some(([, typed]) => typed === words)) headline.tags.push(...tags);
  // "(fixed width)" may be no status at all, so words that are unclear stay in the title too.
  const isUnclear = tags.some(([label]) => label === "Status") && !readClosing(words) && words !== words.toUpperCase();
  return isUnclear && /^fixed \p{L}/iu.test(words) ? text : text.slice(0, match.index).trimEnd();
}

/** Undefined unless all the words are a severity, a status, or both. */
function tagsIn(words: string): LabelledText[] | undefined {
  const plain = undecorated(words.replaceAll("*", "")).replace(/^(?:severity|priority|status): */i, "");
  if (!plain) {
    if (/[🔴🟠🟡]/u.test(words)) return [["Rating", words]];
    return readClosing(words) ? [["Status", words]] : undefined;
  }
  const severity = severityInLabel(plain, []);
  if (severity) return [["Severity", severity]];
  const isMarked = plain === plain.toUpperCase() || plain !== words.trim();
  if (STATUS_WORD.test(plain) || (isMarked && readClosing(words)))
    return [["Status", words.replace(/^status: */i, "")]];

  const parts = plain.split(/, | ?\/ ?/).map((part) => (part === plain ? undefined : tagsIn(part)));
  return parts.every(Boolean) ? parts.flatMap((each) => each ?? []) : undefined;
}

/** The test for an id, given all the headlines of a document: its series has at least two. `S1` and `P0` must not repeat. */
export function idsAmong(typed: readonly string[], elsewhere: readonly string[]): (id: string) => boolean {
  const ids = typed.flatMap((text) => readHeadline(text, () => true).id ?? []);
  const series = new Map<string, Set<string>>();
  for (const id of [...ids, ...elsewhere]) series.set(areaOf(id), (series.get(areaOf(id)) ?? new Set()).add(id));
  return (id) => {
    const members = series.get(areaOf(id))?.size ?? 0;
    if (!severityInLabel(id, [])) return members >= 2 || elsewhere.includes(id);
    return members > 4 && members === ids.filter((each) => areaOf(each) === areaOf(id)).length;
  };
}
