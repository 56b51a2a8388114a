/** A row's severity: from its cell, or else from its labels, its title or the headings above it. */
import { UNRATED } from "../../../schema/config.ts";
import { fold } from "../../../schema/wording.ts";
import { type Cell, partsOf, type RowReader, ratingHeadings, remarksOf } from "./run.ts";
import { undecorated } from "./words/phrases.ts";
import { isKnownSeverity, readSeverity, severityInHeading, severityInLabel } from "./words/severity.ts";
import { findAnswer } from "./words/status.ts";

const ORIGINAL = "Original severity";

export function readSeverityOf(reader: RowReader): void {
  const { row, draft, cells, keep } = reader;
  Object.assign(draft.defaults, { severity: UNRATED, verification: "unverified" });
  const [cell, ...others] = cells("severity").sort((a, b) => a.rank - b.rank);
  const severity = cell ? fromCell(reader, cell) : fromSurroundings(reader);
  if (severity) draft.stated.severity = severity;
  else if (row.cells.some(({ role }) => role === "severity")) draft.derived.severity = UNRATED;
  for (const { label, text } of others) if (fold(undecorated(text)) !== fold(severity ?? "")) keep(label, text);
}

function fromCell({ catalogue, options, draft, keep, ask }: RowReader, { text }: Cell): string | undefined {
  const scale = catalogue.config.severities.map(({ name }) => name);
  const isPlaceholder = /^(?:none|tbd|unknown|\?)$/i.test(text) && !scale.includes(text);
  const severity =
    findAnswer(options.severity, text) ?? (isPlaceholder ? undefined : readSeverity(text, [...scale, UNRATED]));

  const saysMore = ![text, undecorated(text)].some((words) => fold(words.replace(/\.$/, "")) === fold(severity ?? ""));
  keep(ORIGINAL, saysMore ? text : undefined);
  const isRanked = severity && (isKnownSeverity(severity) || [...scale, UNRATED].includes(severity));
  if (isRanked || isPlaceholder) return severity;
  draft.guesses.push({ kind: "unclear-severity", words: text });
  ask("severity", text);
  return severity;
}

function fromSurroundings({ catalogue, options, row, draft: { stated } }: RowReader): string | undefined {
  const scale = catalogue.config.severities.map(({ name }) => name);
  const label = stated.tags?.find((tag) => severityInLabel(tag, scale));
  if (label) {
    stated.tags = stated.tags?.filter((tag) => tag !== label);
    return severityInLabel(label, scale);
  }
  const [, opening = ""] = /^\[?([\w -]{2,12})[\]:] /.exec(stated.title ?? "") ?? [];
  const headings = partsOf(row).flatMap(ratingHeadings);
  const answers = [...remarksOf(row).map(({ text }) => text), ...headings].map((text) =>
    findAnswer(options.severity, text),
  );
  return [severityInLabel(opening, scale), ...answers, ...headings.map(severityInHeading)].find(Boolean);
}
