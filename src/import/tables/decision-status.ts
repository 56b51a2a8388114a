/** A decision's status as teams write it. */
import type { Config } from "../../../schema/config.ts";
import { fold } from "../../../schema/wording.ts";
import type { RowReader } from "./run.ts";
import { findOwnAnswer, ORIGINAL_STATUS, placesIn } from "./status.ts";
import { undecorated } from "./words/phrases.ts";
import { decisionLinks } from "./words/relations.ts";
import { findAnswer, latestWords, readTerm, type StatusReading } from "./words/status.ts";

/** A decision that is replaced in part is still in force. */
const IN_PART =
  /^(?:(?:super[sc]eded|replaced)\W+(?:in part|part(?:ly|ially))|part(?:ly|ially) (?:super[sc]eded|replaced))\b/i;

const SYNONYMS: [string, RegExp][] = [
  ["accepted", /^(?:accepted|approved|adopted|decided|agreed|active|implemented|done|final|amended)\b/i],
  ["superseded", /^(?:super[sc]eded|replaced)\b/i],
  ["proposed", /^(?:proposed|proposal)\b/i],
  ["rejected", /^(?:rejected|declined)\b/i],
  ["deprecated", /^(?:deprecated|obsolete)\b/i],
];

/** A short status of the team's own, such as `on hold`, stays as it is. */
export function readDecisionStatus(
  config: Config,
  cell: string,
  answers?: Record<string, string>,
): (StatusReading & { isNew?: true }) | undefined {
  const words = undecorated(cell);
  const answer = findAnswer(answers, cell);
  if (answer) return { status: answer, words, isExact: false };
  const latest = latestWords(words);
  if (IN_PART.test(latest)) return { status: "accepted", words, isExact: false };
  const exact = readTerm(cell.replace(/\.$/, ""), config.decisionStatuses);
  if (exact) return exact;
  const status = SYNONYMS.find(([, pattern]) => pattern.test(latest))?.[0];
  if (status) return { status, words, isExact: false };
  return /^\p{L}[\p{L} -]{0,23}$/u.test(words)
    ? { status: words.toLowerCase(), isExact: true, isNew: true }
    : undefined;
}

/** From its cell, or else from the heading above it. */
export function readDecisionStatusOf(reader: RowReader): void {
  const { row, draft, cells, keep, ask, options } = reader;
  const { config } = reader.catalogue;
  const [heading = ""] = row.headings;
  const places = placesIn(row).map(([, text]) => text);
  const text = cells("status")[0]?.text ?? places.find((each) => findAnswer(options.status, each));
  const reading = text ? readDecisionStatus(config, text, options.status) : undefined;
  const listed = config.decisionStatuses.find(({ name }) => fold(heading).startsWith(fold(name)))?.name;
  const unstated = text ? listed : (findAnswer(options.status, heading) ?? listed ?? options.status?.["*"]);
  const status = findOwnAnswer(reader) ?? reading?.status ?? unstated;
  draft.defaults.status = "accepted";
  if (status) draft.stated.status = status;
  if (text) {
    keep(ORIGINAL_STATUS, reading?.isExact && !reading.words ? undefined : text);
    draft.links.push(...decisionLinks(undecorated(text)));
    if (!reading) draft.guesses.push({ kind: "unclear-status", words: text });
    if (!reading || reading.isNew) ask("status", text);
  }
  const isReplaced = draft.links.some(({ field, inverse }) => field === "supersedes" && inverse);
  if (isReplaced && !row.shape.isExported) draft.stated.status = "superseded";
}
