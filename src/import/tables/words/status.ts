/** A finding's status as teams write it, in a cell or in a heading. */
import type { Config, Term } from "../../../../schema/config.ts";
import { fold } from "../../../../schema/wording.ts";
import { isFixed, isOpen, openStatuses } from "../../../catalogue/model/status.ts";
import { type Closing, doubtsAFix, mentionsClosing, readClosing } from "./closing.ts";
import { anyOf, undecorated } from "./phrases.ts";

const OPEN = anyOf(String.raw`open(?:ed)? re_opened new active to_do backlog pending planned wip ongoing blocked on_hold
  in_(?:progress|review|development|testing|qa) (?:under_|code_)review deferred postponed acknowledged confirmed triaged?
  assigned investigating unresolved unsolved unfixed outstanding remaining not_(?:yet_)?(?:fixed|resolved|done|closed|addressed)
  not_started needs_\w+ future ready waiting selected_for_development`);
const OPENS_OPEN = new RegExp(`^${OPEN}\\b`, "i");
const SAYS_OPEN = new RegExp(`\\b${OPEN}\\b`, "i");
const OPEN_SIGN = /^(?:[⏳🚧🔄⬜☐⏸]\uFE0F?|\[ \])$/u;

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

export function saysOpen(text: string): boolean {
  return SAYS_OPEN.test(text);
}

export function readAnswer(cell: string): boolean | undefined {
  if (/^\**(?:(?:yes|y|x|true)\b|[✅✔✓☑]|\[x\])/iu.test(cell)) return true;
  return /^\**(?:(?:no|n|false)\b|[❌✗☐⬜]|\[ \])/iu.test(cell) ? false : undefined;
}

/** The words that count: not those struck out or before an arrow, as in `~~Open~~ Fixed` and `Open → Fixed`. */
export function latestWords(cell: string): string {
  const current = cell.replace(/^~~[^~]*~~[\s→>-]*(?=\S)/, "");
  const [, last] = /^[^→>]{1,20}(?:→|->) *(.+)$/.exec(current) ?? [];
  return last && /^\W*\w+(?: \w+)?\W*$/.test(last) ? last : current;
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

  const words = latestWords(cell);
  if (term) {
    // The team's own closing word is held to the same rule as ours.
    const usual = isFixed(config, term.status) ? "fixed" : "withdrawn";
    const signs = cell.match(/[\p{Extended_Pictographic}✗✘☐]/gu)?.join("") ?? "";
    if (readClosing(`${signs} ${usual}: ${term.words ?? ""}`) === usual) return term;
  }
  const plain = undecorated(words).replaceAll("_", " ");
  const isPlainlyOpen =
    OPEN_SIGN.test(words) || (OPENS_OPEN.test(plain) && !mentionsClosing(plain.replace(OPENS_OPEN, "")));
  const meaning = readClosing(words) ?? (isPlainlyOpen ? "open" : undefined);
  return meaning && { status: statusMeaning(config, meaning), words: undecorated(cell) || cell, isExact: false };
}

/** "Fixed bugs" are closed, where "Dropped tasks" or "Invalid items" may be what goes wrong. */
const NAMES_A_GROUP =
  /\b(?:fixed|resolved|closed|done|completed|remediated|addressed|archived|withdrawn|won.?t.?fix)\b/i;
/** What a heading may add to a status, as in "3. Recently fixed bugs (12)". */
const AROUND_A_STATUS = new RegExp(
  String.raw`^\W*[\d.]+ |\(\d+(?: \w+)?\)|\b${anyOf(`recently previously all findings? issues? bugs? defects? items?
    problems? tasks? risks? vulnerabilities (?:tech(?:nical)?_)?debt archive history log critical high medium low priority`)}\b`,
  "gi",
);

/** "unclear" if it holds a closing word and more, as "Dropped messages" does. Undefined if it says nothing of a status. */
export function statusInHeading(config: Config, heading: string): { status: string } | "unclear" | undefined {
  const own = config.statuses.find(({ name }) => fold(name) === fold(undecorated(heading)));
  if (own) return { status: own.name };
  const words = NAMES_A_GROUP.test(heading) ? heading.replace(AROUND_A_STATUS, "") : heading;
  const closing = mentionsClosing(undecorated(heading)) ? (readClosing(heading) ?? readClosing(words)) : undefined;
  if (closing) return { status: statusMeaning(config, closing) };
  if (mentionsClosing(undecorated(heading).replace(SAYS_OPEN, ""))) return "unclear";
  return SAYS_OPEN.test(heading) ? { status: statusMeaning(config, "open") } : undefined;
}

/** The nearest heading that speaks of a status decides. A closing one counts only if none below it casts a doubt. */
export function statusUnder(
  config: Config,
  headings: readonly string[],
): { heading: string; status?: string } | undefined {
  for (const [index, heading] of headings.entries()) {
    const reading = statusInHeading(config, heading);
    if (reading === "unclear") return { heading };
    if (!reading) continue;
    const doubting = isOpen(config, reading.status) ? undefined : headings.slice(0, index).find(doubtsAFix);
    return doubting ? { heading: doubting } : { heading, ...reading };
  }
  return undefined;
}
