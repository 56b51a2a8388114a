/** The status of a row that is a decision: from its cell, or else from the heading above it. */
import { fold } from "../../../schema/wording.ts";
import { remarksIn } from "./labelled-row.ts";
import type { RowReader } from "./row-reader.ts";
import { ORIGINAL_STATUS } from "./status.ts";
import { readDecisionStatus } from "./words/decision-status.ts";
import { undecorated } from "./words/phrases.ts";
import { decisionLinks } from "./words/relations.ts";
import { findAnswer } from "./words/status.ts";

export function readDecisionStatusOf({
  row,
  draft,
  cells,
  keep,
  ask,
  options,
  catalogue: { config },
}: RowReader): void {
  const text = cells("status")[0]?.text ?? remarksIn(row).find(([, each]) => findAnswer(options.status, each))?.[1];
  const reading = text ? readDecisionStatus(config, text, options.status) : undefined;
  const heading = fold(row.parts[0]?.headings[0] ?? "");
  const status = reading?.status ?? config.decisionStatuses.find(({ name }) => heading.startsWith(fold(name)))?.name;
  draft.defaults.status = "accepted";
  if (status) draft.stated.status = status;
  if (text) {
    keep(ORIGINAL_STATUS, reading?.isExact && !reading.words ? undefined : text);
    draft.links.push(...decisionLinks(undecorated(text)));
    if (!reading) draft.guesses.push({ kind: "unclear-status", words: text });
    if (!reading || reading.isNew) ask("status", text);
  }
  const isReplaced = draft.links.some(({ field, inverse }) => field === "supersedes" && inverse);
  if (isReplaced && !row.isExported) draft.stated.status = "superseded";
}
