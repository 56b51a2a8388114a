/** A finding's status as teams write it, in a cell or in a heading. */
import type { Config, Term } from "../../../../schema/config.ts";
import { fold } from "../../../../schema/wording.ts";
import { isFixed, isOpen, openStatuses } from "../../../catalogue/model/status.ts";
import { bareWords, type Closing, isTakenBack, mentionsClosing, readClosing, TICK } from "./closing.ts";
import { anyOf, undecorated } from "./phrases.ts";

const OPEN =
  anyOf(String.raw`(?:still_|re_)?open(?:ed)? new active to_do backlog pending planned wip ongoing blocked on_hold
  in_(?:progress|review|development|testing|qa) (?:under_|code_)review deferred postponed acknowledged confirmed triaged?
  assigned investigating un(?:re)?solved unfixed outstanding remaining not_(?:yet_)?(?:fixed|resolved|done|closed|addressed)
  not_started needs_\w+ future ready waiting selected_for_development`);
const OPENS_OPEN = new RegExp(`^${OPEN}\\b|^(?:[⏳🚧🔄⬜☐⏸]\uFE0F?|\\[ \\])$`, "iu");
const SAYS_OPEN = new RegExp(`\\b${OPEN}\\b`, "i");
/** The values that deny a fix wherever they stand. "New" or "Ready" may answer another question. */
const DENIAL =
  /^(?:(?:still |re-?)?open(?:ed)?|failed|reverted|pending(?: \w+)?|in progress|to ?do|wip|partial|unticked box|(?:not|partly|partially|mostly) (?:fixed|resolved|done))$/i;

export interface StatusReading {
  status: string;
  /** What the cell says beyond the status's own name. */
  words?: string;
  /** The cell uses the catalogue's own name for the status. */
  isExact: boolean;
}

/** A column such as "Fixed?", whose cells say yes or no. */
export function asksIfFixed(label: string): boolean {
  return /^(?:fixed|resolved|done|closed|addressed)\??$/i.test(label);
}

export function readYesOrNo(cell: string): boolean | undefined {
  if (/^\**(?:(?:yes|y|x|true)\b|[✅✔✓☑]|\[x\])/iu.test(cell)) return true;
  return /^\**(?:(?:no|n|false)\b|[❌✗☐⬜]|\[ \])/iu.test(cell) ? false : undefined;
}

/** The words that count: not those struck out or before an arrow, as in `~~Open~~ Fixed` and `Open → Fixed`. */
export function latestWords(cell: string): string {
  const current = cell.replace(/^~~[^~]*~~[\s→>-]*(?=\S)/, "");
  const [, last] = /^[^→>]{1,20}(?:→|->) *(.+)$/.exec(current) ?? [];
  return last && /^\W*\w+(?: \w+)?\W*$/.test(last) ? last : current;
}

/** The words before any date, reference or remark: "Résolu" in `✅ Résolu en v2 (web)`. */
function splitRemark(text: string): { head: string; hasRemark: boolean } {
  const [head = "", ...rest] = bareWords(latestWords(text).replaceAll("`", "")).split(
    /[:,;(—–。、]|\.(?: |$)| - | (?=\d)/,
  );
  return { head: head.trim().replace(/(?<=\S{4}) \p{Ll}{2}$/u, ""), hasRemark: /\p{L}/u.test(rest.join("")) };
}

/** The values with one head get one question. One that is taken back, or is only a sign, stands by itself. */
export function splitValue(text: string): { head: string; hasRemark: boolean } {
  const value = splitRemark(text);
  const isWhole = !value.head || (isTakenBack(text) && (mentionsClosing(text) || /[?⚠❌⏳]/u.test(text)));
  return isWhole
    ? {
        head: text
          .replaceAll("|", " ")
          .trim()
          .replace(/(?<=^.{60}).+/su, "…"),
        hasRemark: false,
      }
    : value;
}

/** What the user has said that these words mean. "Résolu ..." stands for "Résolu" with any remark, or none. */
export function findAnswer(answers: Record<string, string> = {}, text: string): string | undefined {
  const given = Object.entries(answers);
  if (given.length === 0) return undefined;
  const { head, hasRemark } = splitValue(text);
  const names = [text, ...(hasRemark ? [] : [head]), `${head} ...`];
  return names.map((name) => given.find(([words]) => fold(words) === fold(name))?.[1]).find(Boolean);
}

/** Whether a value that is not known as a status states one that is open, as in `Retest: Failed`. */
export function deniesAFix(text: string): boolean {
  return DENIAL.test(splitRemark(text.slice(0, 100)).head);
}

/** A status in so many words within a title or a heading, as in "The pool leaks, still open on Windows". */
export function reopensIn(text: string): string | undefined {
  return /\b(?:still open|re-?opened|(?:not|partly|partially) (?:fixed|resolved))\b/i.exec(text)?.[0];
}

/** A cell that starts with one of the terms, and the reason that follows a dash or a colon, or stands in brackets. */
export function readTerm(cell: string, terms: readonly Term[]): StatusReading | undefined {
  const cut = cell.search(/ [—–-]+ |[:,;] |[—–]| ?\(|\.$/);
  const status = terms.find(({ name }) => fold(name) === fold(undecorated(cut < 0 ? cell : cell.slice(0, cut))))?.name;
  if (!status || cut < 0) return status ? { status, isExact: true } : undefined;
  const rest = cell.slice(cut);
  const words = /^ ?\(([^()]*)\)$/.exec(rest)?.[1] ?? rest.replace(/^(?: [—–-]+ |[:,;] |[—–]| |\.$)/, "");
  return { status, words: words.trim() || undefined, isExact: true };
}

/** The catalogue's own name for a meaning. */
export function statusMeaning(config: Config, meaning: Closing | "open"): string {
  if (config.statuses.some(({ name }) => name === meaning)) return meaning;
  if (meaning === "open") return openStatuses(config)[0] ?? meaning;
  const closed = config.statuses.filter(({ state }) => state === "closed");
  return closed.find(({ fixed }) => fixed === (meaning === "fixed"))?.name ?? meaning;
}

/** Undefined for words that neither close a finding nor plainly leave it open. */
export function readStatus(config: Config, cell: string): StatusReading | undefined {
  const term = readTerm(cell, config.statuses);
  if (term && isOpen(config, term.status)) return term;
  if (term) {
    // A closing word of the team's own counts as a verdict. "Closed" and "Done" stay words about the ticket.
    const verdict = isFixed(config, term.status) ? "fixed" : "withdrawn";
    if (readClosing(mentionsClosing(term.status) ? cell : cell.replace(/\p{L}[\p{L} -]*/u, verdict))) return term;
  }
  const words = latestWords(cell);
  const plain = undecorated(words).replaceAll("_", " ") || words;
  const isPlainlyOpen = OPENS_OPEN.test(plain) && !mentionsClosing(plain.replace(OPENS_OPEN, ""));
  const meaning = readClosing(words) ?? (isPlainlyOpen ? "open" : undefined);
  return meaning && { status: statusMeaning(config, meaning), words: undecorated(cell) || cell, isExact: false };
}

/** "Fixed bugs" are closed, where "Dropped tasks" or "Invalid items" may be what goes wrong. */
const NAMES_A_GROUP = /\b(?:fixed|resolved|closed|done|completed|remediated|addressed|withdrawn|won.?t.?fix)\b/i;
/** What a heading may add to a status, as in "3. Recently fixed bugs (12)". */
const AROUND_A_STATUS = new RegExp(
  String.raw`^\W*[\d.]+ |\(\d+(?: \w+)?\)|\b${anyOf(`recently previously all findings? issues? bugs? defects? items?
    problems? tasks? risks? vulnerabilities (?:tech(?:nical)?_)?debt archive history log critical high medium low priority`)}\b`,
  "gi",
);

/** The nearest heading that speaks of a status decides. `status` is absent if it is unclear, as in "Dropped messages". */
export function statusUnder(
  config: Config,
  headings: readonly string[],
  answers?: Record<string, string>,
): { heading: string; status?: string } | undefined {
  for (const [index, heading] of headings.entries()) {
    const words = undecorated(heading);
    const closing = words && readClosing(NAMES_A_GROUP.test(words) ? heading.replace(AROUND_A_STATUS, "") : heading);
    const status =
      findAnswer(answers, heading) ??
      findAnswer(answers, heading.replace(/^[\d.]+ /, "")) ??
      config.statuses.find(({ name }) => fold(name) === fold(words))?.name ??
      (closing ? statusMeaning(config, closing) : undefined);
    const doubting = status && !isOpen(config, status) && headings.slice(0, index).find(isTakenBack);
    if (status) return doubting ? { heading: doubting } : { heading, status };
    if (mentionsClosing(words.replace(SAYS_OPEN, "")) || TICK.test(heading)) return { heading };
    if (SAYS_OPEN.test(words)) return { heading, status: statusMeaning(config, "open") };
  }
  return undefined;
}
