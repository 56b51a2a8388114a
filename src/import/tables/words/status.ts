/** Statuses as teams write them. */
import type { Config, Term } from "../../../../schema/config.ts";
import { fold } from "../../../../schema/wording.ts";
import { openStatuses } from "../../../catalogue/model/status.ts";
import { undecorated } from "./severity.ts";

type Meaning = "open" | "fixed" | "withdrawn";

const WITHDRAWN = String.raw`w(?:on'?t|ill not)[ -]?(?:fix|do)|not (?:a (?:bug|defect|problem)|an issue|planned|applicable|reproducible|needed)|(?:can'?t|cannot) reproduce|false[ -]positive|by design|works? as \w+|as designed|duplicate|dup|invalid|moot|no longer \w+|rejected|declined|dismissed|obsolete|outdated|cancell?ed|dropped|abandoned|superseded|withdrawn|risk accepted|accepted risk|out of scope`;
const FIXED =
  "fixed|done|resolved|closed|completed?|shipped|merged|released|deployed|implemented|remediated|mitigated|addressed|patched|removed|archived";
const OPEN = String.raw`open(?:ed)?|re-?opened|new|active|to[ -]?do|to be \w+|backlog|pending|planned|in[ -]\w+|wip|ongoing|blocked|on hold|deferred|postponed|acknowledged|confirmed|triaged?|assigned|investigating|unresolved|unfixed|outstanding|remaining|not (?:yet )?\w+|partial(?:ly)?(?: \w+)?|partly \w+|needs \w+|(?:under |code )?review|future|ready|waiting|selected for development`;

/** In the order in which they are tried: "not planned" is withdrawn before "not …" is open. */
const ANY_STATUS = `(?:(?<withdrawn>${WITHDRAWN})|(?<open>${OPEN})|(?<fixed>${FIXED}))\\b`;
const LEADING = new RegExp(`^${ANY_STATUS}`, "i");
const ANYWHERE = new RegExp(`\\b${ANY_STATUS}`, "gi");
const SAYS_WITHDRAWN = new RegExp(`^(?:\\w+\\W+(?:as )?)?(?:${WITHDRAWN}|not fixed)\\b|^incomplete$`, "i");

const SIGNS: [Meaning, RegExp][] = [
  ["fixed", /^(?:[✅✔✓☑]|\[x\]|:white_check_mark:|:heavy_check_mark:)/iu],
  ["withdrawn", /^🚫/u],
  ["open", /^(?:[⏳🚧🔄⬜☐⏸]|\[ \])/u],
];

/** A column such as "Fixed?", whose cells say yes or no. */
export function asksIfFixed(column: string): boolean {
  return /^(?:fixed|resolved|done|closed|addressed)\??$/i.test(column);
}

export function readAnswer(cell: string): boolean | undefined {
  if (/^\**(?:(?:yes|y|x|true)\b|[✅✔✓☑]|\[x\])/iu.test(cell)) return true;
  return /^\**(?:(?:no|n|false)\b|[❌✗☐⬜]|\[ \])/iu.test(cell) ? false : undefined;
}

/** The words that count: not those struck out or before an arrow, as in `~~Open~~ Fixed` and `Open → Fixed`. */
function latest(cell: string): string {
  const standing = cell.replace(/^~~[^~]*~~\W*(?=\w)/, "");
  const last = standing.split(/→|->/).at(-1) ?? "";
  return LEADING.test(undecorated(last)) ? last.trim() : standing;
}

export interface StatusReading {
  status: string;
  /** What the cell says beyond the status's own name. */
  words?: string;
  /** The cell uses the catalogue's own name for the status. */
  isExact: boolean;
}

/** A cell that starts with one of the terms, and the reason that follows a dash or a colon, or stands in brackets. */
function readTerm(cell: string, terms: readonly Term[]): StatusReading | undefined {
  const cut = cell.search(/ [—–-]+ |[:,;] |[—–]| ?\(/);
  const status = terms.find(({ name }) => fold(name) === fold(undecorated(cut < 0 ? cell : cell.slice(0, cut))))?.name;
  if (!status || cut < 0) return status ? { status, isExact: true } : undefined;
  const rest = cell.slice(cut);
  const words = /^ ?\(([^()]*)\)$/.exec(rest)?.[1] ?? rest.replace(/^(?: [—–-]+ |[:,;] |[—–]| )/, "");
  return { status, words: words.trim() || undefined, isExact: true };
}

function meaningOf(match: RegExpMatchArray | null): Meaning | undefined {
  return (["withdrawn", "open", "fixed"] as const).find((meaning) => match?.groups?.[meaning]);
}

/** The catalogue's own name for a meaning. */
export function statusMeaning(config: Config, meaning: Meaning): string {
  if (config.statuses.some(({ name }) => name === meaning)) return meaning;
  if (meaning === "open") return openStatuses(config)[0] ?? meaning;
  const closed = config.statuses.filter(({ state }) => state === "closed");
  return closed.find(({ fixed }) => fixed === (meaning === "fixed"))?.name ?? meaning;
}

/** `resolution` is a column of that name, where a tracker says that `Closed` meant `Won't Do`. */
export function readStatus(config: Config, cell: string, resolution = ""): StatusReading | undefined {
  const exact = readTerm(/^\p{L}+\.$/u.test(cell) ? cell.slice(0, -1) : cell, config.statuses);
  if (exact && !/\(part(?:ial|ly)/i.test(cell)) return exact;

  const words = undecorated(latest(cell))
    .replace(/^(?:\[[x ]\]|\d{4}-\d\d-\d\d)\W*/i, "")
    .replaceAll("’", "'")
    .replaceAll("_", " ");
  let meaning = meaningOf(LEADING.exec(words)) ?? SIGNS.find(([, sign]) => sign.test(cell))?.[0];
  if (meaning === "fixed" && /\bpart(?:ial|ly)/i.test(words)) meaning = "open";
  if (meaning === "fixed" && [words, resolution.replaceAll("’", "'")].some((text) => SAYS_WITHDRAWN.test(text)))
    meaning = "withdrawn";
  return meaning && { status: statusMeaning(config, meaning), words: undecorated(cell) || cell, isExact: false };
}

/** The one status that a heading names, as in "Recently resolved". */
export function statusInHeading(config: Config, heading: string): string | undefined {
  const matches = [...heading.replaceAll("’", "'").matchAll(ANYWHERE)].filter(
    // "Issues in parsing" and "Duplicate code" name subjects.
    ({ 0: words, index }) =>
      !/^in[ -](?!progress|review)/i.test(words) &&
      (!/^(?:dup|invalid|outdated|obsolete|complete$)/i.test(words) ||
        /^\W*(?:findings|issues|bugs)?\W*$/i.test(heading.slice(index + words.length))),
  );
  const [meaning, ...others] = new Set(matches.map(meaningOf));
  return meaning && others.length === 0 ? statusMeaning(config, meaning) : undefined;
}

const DECISION_SYNONYMS: [string, RegExp][] = [
  ["accepted", /^(?:accepted|approved|adopted|decided|agreed|active|implemented|done|final|amended)\b/i],
  ["superseded", /^(?:super[sc]eded|replaced)\b(?! in part| partly| partially)/i],
  ["accepted", /^(?:super[sc]eded|replaced|part(?:ly|ially) (?:super[sc]eded|replaced))\b/i],
  ["proposed", /^(?:proposed|proposal)\b/i],
  ["rejected", /^(?:rejected|declined)\b/i],
  ["deprecated", /^(?:deprecated|obsolete)\b/i],
];

/** A short status of the team's own, such as `on hold`, stays as it is. */
export function readDecisionStatus(config: Config, cell: string): StatusReading | undefined {
  const exact = readTerm(cell.replace(/\.$/, ""), config.decisionStatuses);
  if (exact) return exact;
  const words = undecorated(cell);
  const status = DECISION_SYNONYMS.find(([, pattern]) => pattern.test(latest(words)))?.[0];
  if (status) return { status, words, isExact: false };
  return /^\p{L}[\p{L} -]{0,23}$/u.test(words) ? { status: words.toLowerCase(), isExact: true } : undefined;
}
