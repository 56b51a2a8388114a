import type { Config } from "../../../../schema/config.ts";
import { undecorated } from "./phrases.ts";
import { findAnswer, latestWords, readTerm, type StatusReading } from "./status.ts";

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
