/** A row's severity, verification and status, from its cells or else from the headings above it. */
import { basename } from "node:path";
import { type Config, UNRATED } from "../../../schema/config.ts";
import { fold } from "../../../schema/wording.ts";
import { isFixed, isOpen } from "../../catalogue/model/status.ts";
import { quoted } from "../pipeline/draft.ts";
import { splitId } from "./id.ts";
import type { RowReader } from "./row.ts";
import { decisionLinks, duplicateLinks } from "./words/relations.ts";
import { isKnownSeverity, readSeverity, severityInHeading, undecorated } from "./words/severity.ts";
import {
  asksIfFixed,
  readAnswer,
  readDecisionStatus,
  readStatus,
  statusInHeading,
  statusMeaning,
} from "./words/status.ts";

const ORIGINAL_STATUS = "Original status";

export function rateFinding(reader: RowReader, headings: readonly string[], config: Config): void {
  // A title such as "Critical path audit" is over everything, and so rates nothing, unless it stands alone.
  const nearest = headings.length > 1 ? headings.slice(0, -1) : headings;
  readSeverityCell(reader, nearest, config);
  readVerification(reader, config);
  readStatusCell(reader, nearest, config);
}

function readSeverityCell({ draft, cell, keep, doubt }: RowReader, headings: readonly string[], config: Config): void {
  const text = cell("severity")?.text;
  if (text && /^(?:unrated|none|tbd|unknown|\?)$/i.test(text) && !config.severities.some(({ name }) => name === text)) {
    if (text === UNRATED) draft.stated.severity = UNRATED;
    else keep("Original severity", text);
    return;
  }
  const scale = config.severities.map(({ name }) => name);
  const severity = text ? readSeverity(text, scale) : headings.map(severityInHeading).find(Boolean);
  if (severity) draft.stated.severity = severity;
  if (!text) return;

  const saysMore = ![text, undecorated(text)].some((words) => fold(words.replace(/\.$/, "")) === fold(severity ?? ""));
  keep("Original severity", saysMore ? text : undefined);
  if (!severity) doubt(`${quoted(text)} is no step of a scale, so the finding is unrated, with those words kept.`);
  else if (!isKnownSeverity(severity) && !scale.includes(severity))
    doubt(`The severity "${severity}" has no usual rank. Check its place on the scale in catalogue.yaml.`);
}

function readVerification({ draft, cell, keep }: RowReader, config: Config): void {
  const { name, text } = cell("verification") ?? {};
  if (!name || !text) return;
  const answer = /^(?:(yes|true|confirmed|✅)|no|false)$/i.exec(text);
  const word = answer ? `${answer[1] ? "" : "un"}verified` : undecorated(text);
  const verification = config.verifications.find((term) => fold(term.name) === fold(word))?.name;
  if (verification) draft.stated.verification = verification;
  else keep(name, text);
}

function statusWords(cell: RowReader["cell"]): string | undefined {
  const { name = "", text } = cell("status") ?? {};
  const answer = text && asksIfFixed(name) ? readAnswer(text) : undefined;
  if (answer === undefined) return text;
  const word = name.replace("?", "");
  return `${answer ? word : `Not ${word.toLowerCase()}`}: ${text}`;
}

function idRemark(cell: RowReader["cell"]): string | undefined {
  return splitId(cell("id")?.typed ?? "")?.remark.replace(/[()]/g, "");
}

function readStatusCell({ draft, cell, keep, doubt }: RowReader, headings: readonly string[], config: Config): void {
  const { stated, assumed, links, origin } = draft;
  const given = cell("resolution")?.text;
  const text = statusWords(cell);
  // A tracker's own workflow step, such as "QA passed", is explained by its category or its resolution.
  const reading = [text, cell("statusCategory")?.text, given, text ? undefined : idRemark(cell)]
    .map((words) => (words ? readStatus(config, words, given) : undefined))
    .find(Boolean);
  if (reading && text && !readStatus(config, text)) Object.assign(reading, { words: text, isExact: false });
  if (reading && !text && given) reading.words = undefined;
  const heading = reading ? undefined : headings.find((each) => statusInHeading(config, each));
  const status = reading?.status ?? (heading && statusInHeading(config, heading));
  assumed.status = statusMeaning(config, "open");
  if (status) stated.status = status;
  if (text && !status)
    doubt(
      `The status ${quoted(text)} was read as ${assumed.status}, with its words kept. If it is one of yours, add it to catalogue.yaml.`,
    );

  if (
    !text &&
    !status &&
    [cell("id"), cell("title"), cell("description")].some((each) => /^\**~~/.test(each?.typed ?? ""))
  ) {
    keep(ORIGINAL_STATUS, "Struck through");
    doubt(`A row that is struck through and has no status was left ${assumed.status}. It may be fixed or withdrawn.`);
  }

  const isClosed = Boolean(status) && !isOpen(config, status ?? "");
  const isReason = reading?.isExact || (reading && isClosed);
  if (text) keep(ORIGINAL_STATUS, isReason ? undefined : text);
  const isPlaceholder = !isClosed && /^unresolved$/i.test(given ?? "");
  const reasons = new Set([isReason ? reading.words : undefined, isPlaceholder ? undefined : given].filter(Boolean));
  if (reasons.size > 0) stated.resolution = [...reasons].join(" — ");
  if (isClosed) links.push(...duplicateLinks(stated.resolution ?? ""));

  const changes = text?.includes(" — ") ? null : text?.match(/(?<=\b(?:PR|MR|pull request) ?)#\d+|(?<!\w)!\d+/gi);
  if (changes && isFixed(config, status ?? "")) stated.fixedIn = changes;

  // `check` wants a reason, and the true one is that the source says so.
  const isSupported = status === "withdrawn" ? cell("duplicateOf") : cell("fixedIn") || cell("provenBy");
  if (status && (isFixed(config, status) || ["withdrawn", "untested"].includes(status)) && !isSupported)
    assumed.resolution = `${heading ? `Listed under "${heading}"` : `Marked "${text ?? idRemark(cell)}"`} in ${basename(origin.file)}.`;
}

export function rateDecision(
  { draft, cell, keep, doubt }: RowReader,
  headings: readonly string[],
  config: Config,
): void {
  const text = cell("status")?.text;
  const reading = text ? readDecisionStatus(config, text) : undefined;
  const inHeading = config.decisionStatuses.find(({ name }) => fold(headings[0] ?? "").startsWith(fold(name)))?.name;
  const status = reading?.status ?? inHeading;
  draft.assumed.status = "accepted";
  if (status) draft.stated.status = status;
  if (!text) return;
  keep(ORIGINAL_STATUS, reading?.isExact && !reading.words ? undefined : text);
  draft.links.push(...decisionLinks(undecorated(text)));
  if (!reading) doubt(`The status ${quoted(text)} was read as accepted, with its words kept.`);
}
