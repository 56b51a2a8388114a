/** A heading or a list item's first line, such as `[HIGH] SEC-3: Tokens are logged (fixed)`, taken apart. */

import { groupBy } from "../../../catalogue/model/group.ts";
import { areaOf } from "../../../catalogue/model/ids.ts";
import type { ImportOptions } from "../../pipeline/draft.ts";
import { isBareNumber, isRealId, readId } from "../../tables/id.ts";
import { UNLABELLED } from "../../tables/run.ts";
import type { LabelledText } from "../../tables/table.ts";
import { isTakenBack, readClosing } from "../../tables/words/closing.ts";
import { undecorated } from "../../tables/words/phrases.ts";
import { severityInLabel } from "../../tables/words/severity.ts";
import { deniesAFix, findAnswer } from "../../tables/words/status.ts";

export interface Headline {
  typed: string;
  id?: string;
  /** The word before a number, as in "Finding 3". */
  noun?: string;
  /** Its severity and status, and the words or signs that stand where those would. */
  tags: LabelledText[];
  /** Markdown. */
  title: string;
  /** What follows a title that is set in bold. */
  rest: string;
}

export interface HeadlineContext {
  options: ImportOptions;
  /** Whether a word with the shape of an id is one. "UTF-8 is cut" opens with none. */
  isId(id: string): boolean;
}

/** Stands for the end of the bold words that open a line. */
const END_OF_BOLD = "\uFDD0";
const SIGN = /^(?:[\p{Extended_Pictographic}✓✗☐]\uFE0F?|:[a-z_]+:|\[[ xX√]\](?!\())/u;
const BRACKETS = /^(?:\[([^[\]]{1,60})\](?:\([^()\s]*\))?|\(([^()]{1,60})\)|`([^`]{1,30})`|【([^【】]{1,60})】)/;
const TAGS_AS_CODE = /^`(\[.\]|(?:\[[A-Z][^[\]`]{0,29}\] ?){2,})`/;
/** A few words, up to a colon, a dash or the end of the bold. */
const SET_OFF = /^([^:|—–\uFDD0]{1,40}?) *(?=[:|—–\uFDD0]| - )/;
const ID = String.raw`(?:[A-Z][A-Za-z]*(?:[-_][A-Za-z\d]+)*?[-_.]?|[mn]|[a-z]{2,8}-)\d+(?:[-.]\d+)*[a-z]?`;
const OPENING_ID = new RegExp(
  String.raw`^(?:${ID}(?=[.:)]?(?: |$|\uFDD0)|[：【（、])|#\d+\b|\d{1,2}-\d{1,2}(?=[.):] )|\d{1,4}(?:(?:\.\d+)+(?=[.):]? )|(?=[.):] |、)))`,
);
const NOUN_AND_ID = new RegExp(
  String.raw`^(\p{L}{2,15})(?: +|(?<!\w)-?)(#\d+\b|(?:${ID}|\d{1,3}(?:\.\d+)*)(?= *(?:[:：.)—–([\uFDD0]|- )))`,
  "u",
);
const GAP = /^[\s.:：、)|·—–\uFDD0-]*/;
const TRAILING =
  /(?: *[—–|-] | )(?<bold>\*\*)?(?:[[(](?<bracketed>[^[\]()]{1,60})[\])]|(?<signed>[\p{Extended_Pictographic}✓][^—–]{0,60}?))\k<bold>$|(?: [—–|-]+ |: (?=\W*(?:FIXED|RESOLVED|OPEN|CRITICAL|HIGH|MEDIUM|LOW)\b|✅)| (?=\*\*))(?<dashed>[^—–|]{1,60})$/u;
/** In a title, "closed", "dropped" or "merged" more often tells what goes wrong. */
const STATUS_WORD = /^(?:fixed|resolved|done|completed|won'?t ?fix|false positive|by design|deferred|acknowledged)\b/i;

export function readHeadline(typed: string, context: HeadlineContext): Headline {
  const headline: Headline = { typed, tags: [], title: "", rest: "" };
  if (!typed) return headline;
  let isStruck = false;
  const opened = untilStable(typed.replaceAll("\u00A0", " ").trim(), (text) => {
    isStruck ||= text.startsWith("~~");
    const unwrapped = text
      .replace(TAGS_AS_CODE, "$1")
      .replace(/^~~(.+?)~~/, "$1")
      .replace(/^\*\*(.+?)\*\*/, `$1${END_OF_BOLD}`);
    return unwrapped === text ? takeLeadingTag(text, headline, context) : unwrapped;
  });
  const withoutTrailingTags = (text: string) => untilStable(text, (each) => takeTrailingTag(each, headline, context));
  const [bold = "", rest = ""] = withoutTrailingTags(opened).split(END_OF_BOLD);
  const strike = (title: string): string => (isStruck && title ? `~~${title}~~` : title);

  // "(High)" may stand before other remarks, and then stays in the title too.
  const rating = severityInLabel(/ [[(](\p{Lu}\w+)[\])] [[(]/u.exec(bold)?.[1] ?? "", []);
  if (rating) headline.tags.push(["Severity", rating]);
  // Bold words may only open a sentence, as in "**Retry** drops the deadline".
  if (/^ +\p{Ll}/u.test(rest) && !/[:.]$/.test(bold)) return { ...headline, title: strike(bold + rest) };

  const title = strike(withoutTrailingTags(bold).replace(/[:.\s]+$/, ""));
  const [enclosed = "", ...inner] = BRACKETS.exec(rest.trimStart()) ?? [];
  const tags = readTags(inner.find(Boolean) ?? "", context);
  headline.tags.push(...(tags ?? []));
  const remainder = rest.trimStart().slice(tags ? enclosed.length : 0);
  return { ...headline, title, rest: remainder.replace(/^[\s.:—–]*(?:- )?/, "") };
}

function untilStable(text: string, step: (text: string) => string): string {
  let [before, after] = [text, step(text)];
  while (after !== before) [before, after] = [after, step(after)];
  return after;
}

function takeLeadingTag(text: string, headline: Headline, context: HeadlineContext): string {
  const after = (length: number): string => text.slice(length).replace(GAP, "");
  const [sign] = SIGN.exec(text) ?? [];
  if (sign) {
    // "✅ Confirmed: …" ticks off the defect, and not its fix.
    const isConfirmation =
      readClosing(sign) && /^\W*(?:confirmed|reproduced|verified|valid)\b/i.test(after(sign.length));
    if (!isConfirmation) headline.tags.push(...(readTags(sign, context) ?? []));
    if (!readClosing(sign)) headline.tags.push([UNLABELLED.sign, sign]);
    return after(sign.length);
  }

  const [enclosed = "", ...inner] = BRACKETS.exec(text) ?? SET_OFF.exec(text) ?? [];
  const words = inner.find(Boolean) ?? "";
  const [opening = ""] = words.split(" ");
  const tags = readTags(words, context);
  if (tags && !(readId(opening) && !headline.id && context.isId(opening))) {
    headline.tags.push(...tags);
    return after(enclosed.length);
  }
  if (isRealId(headline.id)) return text;

  const isEnclosed = BRACKETS.test(text) && OPENING_ID.test(`${words}. `);
  const [named, noun, number = ""] = NOUN_AND_ID.exec(text) ?? [];
  const typed = isEnclosed ? words : (OPENING_ID.exec(text)?.[0] ?? "");
  const id = readId(typed) ?? readId(`${noun} ${number}`) ?? readId(number);
  const isSetOff =
    (isEnclosed || /^(?:[.:：|—–\uFDD0]| [—–|-] )/.test(text.slice(typed.length))) && /^[A-Z]+-?\d+$/.test(id ?? "");
  // "Error 500: …" opens with no number, where "Finding 1: …" starts a run.
  const isNumber = id && !headline.id && isBareNumber(id) && (typed || Number.parseInt(id, 10) < 100);
  if (!id || !(isNumber || isSetOff || (!isBareNumber(id) && context.isId(id)))) return text;
  Object.assign(headline, { id, noun: typed ? undefined : noun });
  return after((isEnclosed ? enclosed : typed || (named ?? "")).length);
}

function takeTrailingTag(text: string, headline: Headline, context: HeadlineContext): string {
  const match = TRAILING.exec(text.length > 1000 ? "" : text);
  const { bracketed, signed, dashed } = match?.groups ?? {};
  const words = (bracketed ?? signed ?? dashed ?? "").replace(/[*\uFDD0]/g, "").replace(/^[[(](.*)[\])]$/, "$1");
  const tags = readTags(words, context);
  if (words && !tags && words.length < 30 && !headline.tags.some(([, typed]) => typed === words))
    headline.tags.push([UNLABELLED.end, words]);
  if (!match || !tags) return text;
  if (!headline.tags.some(([, typed]) => typed === words)) headline.tags.push(...tags);
  return text.slice(0, match.index).trimEnd();
}

/** Undefined unless all the words are a severity, a status, or both. */
function readTags(typed: string, context: HeadlineContext): LabelledText[] | undefined {
  const words = typed.replaceAll("*", "").replace(/^(?:severity|priority|status): */i, "");
  if (!words) return undefined;
  const plain = undecorated(words);
  if (findAnswer(context.options.status, words) || /^\[.\]$/.test(words)) return [["Status", words]];
  if (findAnswer(context.options.severity, words)) return [["Severity", words]];
  if (!plain && /[🔴🟠🟡]/u.test(words)) return [["Rating", words]];
  const severity = /^(?:INFO|NIT)$/.test(plain) ? plain : severityInLabel(plain, []);
  if (severity) return [["Severity", severity]];

  const parts = plain.split(/, | ?\/ ?/).map((part) => (part === plain ? undefined : readTags(part, context)));
  if (parts.every(Boolean)) return parts.flatMap((each) => each ?? []);
  // "Done button" and "(fixed width)" are no statuses. In capitals or after a sign, they would be.
  const isMarked = plain === plain.toUpperCase() || plain !== words.trim();
  const isStatus = STATUS_WORD.test(plain)
    ? isMarked || readClosing(words) || isTakenBack(words) || !/^\w+[ -]\p{L}/u.test(plain)
    : deniesAFix(words) || (isMarked && readClosing(words));
  return isStatus ? [["Status", words]] : undefined;
}

/** The first word of a line, past marks, tags and a word such as "Bug", if it has the shape of an id. */
const FIRST_ID = new RegExp(
  String.raw`^(?:\P{L}{0,12}(?:\[[^\]\d]{1,20}\]|\p{L}{2,12}[ :*])){0,2}?\P{L}{0,12}(${ID}|[A-Z]{2,8} \d+)\b`,
  "u",
);

/** The test for an id in a document: its series opens two lines, or a row. `S1` and `P0` must not repeat. */
export function idsAmong(lines: readonly string[]): (id: string) => boolean {
  const found = lines.flatMap((line) => {
    const id = readId(FIRST_ID.exec(line.slice(0, 80))?.[1] ?? "");
    return id ? { id, isInRow: /^\|\P{L}*(\S+)/u.exec(line)?.[1]?.startsWith(id) } : [];
  });
  const tabled = new Set(found.flatMap(({ id, isInRow }) => (isInRow ? id : [])));
  const series = [...groupBy(found, ({ id }) => areaOf(id))].filter(([, uses]) => {
    const { size } = new Set(uses.map(({ id }) => id));
    return severityInLabel(uses[0]?.id ?? "", []) ? size > 4 && size === uses.length : size >= 2;
  });
  const known = new Set(series.map(([name]) => name));
  return (id) => tabled.has(id) || known.has(areaOf(id));
}
