/** A row's status. It is closed only if a stated status plainly closes it, and no other disagrees. Prose has no say. */
import { basename } from "node:path";
import { fold } from "../../../schema/wording.ts";
import { isFixed, isOpen } from "../../catalogue/model/status.ts";
import { listIn } from "./fields.ts";
import { splitId } from "./id.ts";
import {
  type Cell,
  cellsOf,
  isUnlabelled,
  partsOf,
  type Row,
  type RowReader,
  ratingHeadings,
  UNLABELLED,
} from "./run.ts";
import { namesRow } from "./sections.ts";
import type { LabelledText } from "./table.ts";
import { bareWords, isTakenBack, isVerdict, mentionsClosing, readClosing } from "./words/closing.ts";
import { undecorated } from "./words/phrases.ts";
import { duplicateLinks } from "./words/relations.ts";
import {
  asksIfFixed,
  deniesAFix,
  findAnswer,
  readStatus,
  readTerm,
  readYesOrNo,
  reopensIn,
  statusMeaning,
  statusUnder,
} from "./words/status.ts";
import { MERGE_REQUEST } from "./words/tests.ts";

export const ORIGINAL_STATUS = "Original status";

/** One thing that the source says of the status. */
interface Statement {
  /** As the source has it. */
  text: string;
  /** Absent when the words are unclear. */
  status?: string;
  /** What the words add to the status. */
  reason?: string;
  isHeading?: boolean;
}

export function readStatusOf(reader: RowReader): void {
  const { row, draft, cells, keep, ask, catalogue } = reader;
  const { config } = catalogue;
  const open = statusMeaning(config, "open");
  const resolution = cells("resolution").filter(
    ({ text }) => row.shape.isExported || !/^(?:unresolved|[-–—])$/i.test(text),
  );
  const given = resolution.map(({ text }) => text).join(" — ");
  const statements = findStatements(reader, given);
  const closes = ({ status }: Statement): boolean => Boolean(status && !isOpen(config, status));
  // "Closed" beside "Won't fix" is withdrawn.
  const verdict =
    statements.find((each) => !closes(each)) ??
    statements.find(({ status = "" }) => !isFixed(config, status)) ??
    statements[0];
  const status = verdict?.status ?? open;

  // Where the source has room for a status and gives none, one that it gave before no longer holds.
  const hasRoom = row.cells.some(({ role, markup }) => role === "status" || markup === "markdown");
  if (verdict) (cells("status")[0]?.label === UNLABELLED.legend ? draft.derived : draft.stated).status = status;
  else (hasRoom ? draft.derived : draft.defaults).status = open;

  const isUnclear = isOpen(config, status) && statements.some((each) => !each.status || closes(each));
  const texts = [...new Set(statements.map(({ text }) => text))];
  if (isUnclear) draft.guesses.push({ kind: "unclear-status", words: texts.join(" / ") });
  for (const { text } of statements.filter((each) => !each.status)) ask("status", text);
  const reasons = isUnclear ? [] : statements.map(({ reason }) => reason);
  const said = [...new Set([...reasons, given].filter(Boolean))].join(" — ");
  (said ? draft.stated : draft.derived).resolution = said || undefined;

  const isLost = ({ text, reason, isHeading }: Statement): boolean =>
    isUnclear ||
    (isOpen(config, status) && !reason && !isHeading && fold(undecorated(text) || status) !== fold(status));
  keep(ORIGINAL_STATUS, undefined);
  for (const { text } of statements.filter(isLost)) if (text !== given) keep(ORIGINAL_STATUS, text);
  if (verdict) supportVerdict(reader, status, verdict);
}

/** Where a row may state a status that isn't known as one. Beside a mere date or commit, the label is what speaks. */
export function placesIn(row: Row): LabelledText[] {
  const cells = cellsOf(row, "extra", "section", "remark", "fixedIn").map(({ label, typed }): LabelledText => {
    const text = typed.slice(0, 200).replace(/[*~]/g, "");
    const isReference = /\d/.test(text) && !/\p{L}/u.test(bareWords(text));
    return [label, isReference && !isUnlabelled(label) ? `${label}: ${text}` : text];
  });
  const heading = row.headings.slice(0, -1)[0]?.replace(/^[\d.]+ /, "");
  return heading ? [...cells, [UNLABELLED.above, heading]] : cells;
}

/** The status that the user has given this one record. */
export function findOwnAnswer({ row, draft, options }: RowReader): string | undefined {
  const isOwn = (name: string): boolean => name === draft.id || partsOf(row).some((part) => namesRow(name, part));
  return Object.entries(options.status ?? {}).findLast(([name]) => isOwn(name))?.[1];
}

/** The row's own statuses, or else those of the headings above it, and any that deny a fix. */
function findStatements(reader: RowReader, resolution: string): Statement[] {
  const { row, cells, catalogue, options } = reader;
  const { config } = catalogue;
  const stated = cells("status").map((cell) => readCell(reader, cell));
  if (row.shape.isExported) return stated;
  const answer = findOwnAnswer(reader);
  if (answer) return [{ text: answer, status: answer }];

  const remarks = placesIn(row).flatMap(([label, text]) => (label === UNLABELLED.above ? [] : text));
  const besideId = cells("id").flatMap(({ typed }) => splitId(typed)?.remark.replace(/[()]/g, "") || []);
  const others = [
    ...besideId.filter((text) => stated.length === 0 && mentionsClosing(text)),
    ...remarks.filter((text) => findAnswer(options.status, text)),
  ];
  const own = withResolution(reader, [...stated, ...others.map((text) => readWords(reader, text))], resolution);
  const statements = own.length > 0 ? own : inheritStatements(reader);
  if (!statements.some(({ status = "" }) => isFixed(config, status))) return statements;

  // A tracker that only says "closed" leaves the reason to a label.
  const labels = own.every(({ text }) => /^closed$/i.test(text))
    ? cells("tags").flatMap(({ text }) => listIn(text))
    : [];
  const dismissals = labels.filter((label) => readClosing(label) === "withdrawn");
  const doubts = own.length > 0 ? [] : partsOf(row).flatMap(({ doubt }) => doubt ?? []);
  const denials = [
    ...doubts,
    ...remarks.filter(deniesAFix),
    ...partsOf(row).flatMap((part) => reopensIn(ratingHeadings(part)[0] ?? "") ?? []),
  ];
  return [
    ...statements,
    ...dismissals.map((label) => readWords(reader, label)),
    ...denials.map((text) => ({ text, status: findAnswer(options.status, text) })),
  ];
}

function inheritStatements(reader: RowReader): Statement[] {
  const { row, cells, options } = reader;
  const { config } = reader.catalogue;
  const above = partsOf(row).flatMap((part) => statusUnder(config, ratingHeadings(part), options.status) ?? []);
  const statements = above.map(({ heading, status }) => ({ text: heading, status, isHeading: true }));
  const forAll = options.status?.["*"];
  if (forAll && !statements[0]) return [{ text: forAll, status: forAll }];
  const isStruck = cells("id", "title", "description").some(({ typed }) => /^\**~~/.test(typed));
  const isClosed = above.some(({ status }) => status && !isOpen(config, status));
  return isStruck && !isClosed ? [readWords(reader, "Struck through")] : statements;
}

function readCell(reader: RowReader, { label, text, typed }: Cell): Statement {
  const term = reader.row.shape.isExported && readTerm(text, reader.catalogue.config.statuses);
  if (term) return { text, status: term.status, reason: term.words };
  if (/^\**~~[^~]*~~\**$/.test(typed)) return readWords(reader, typed);
  if (!asksIfFixed(label)) return readWords(reader, text);
  const word = label.replace("?", "");
  return readWords(reader, `${readYesOrNo(text) === false ? `Not ${word.toLowerCase()}` : word}: ${text}`);
}

function readWords({ catalogue: { config }, options }: RowReader, text: string): Statement {
  const answer = findAnswer(options.status, text);
  const reading = answer ? { status: answer, words: text, isExact: false } : readStatus(config, text);
  const isReason = reading && (reading.isExact || !isOpen(config, reading.status));
  return { text, status: reading?.status, reason: isReason && !/^\[.\]$/.test(text) ? reading.words : undefined };
}

/** A workflow's own name for its last step. Trackers keep the old resolution on one such as "QA failed". */
const PASSED = /^(?:\w+ )?(?:passed|verified|accepted|approved|tested|live|production)$/i;

/** A tracker's resolution says what "Closed" meant, and explains a workflow's own step, such as "QA passed". */
function withResolution(reader: RowReader, own: Statement[], resolution: string): Statement[] {
  const { config } = reader.catalogue;
  const category = reader.cells("statusCategory").map(({ text }) => readStatus(config, text)?.status)[0];
  if (!resolution && !category) return own;
  const { status } = readWords(reader, resolution);
  if (status && !isOpen(config, status)) {
    const isLastStep = ({ text, status }: Statement): boolean =>
      !status &&
      !isTakenBack(text) &&
      (PASSED.test(text) || (isFixed(config, category ?? "") && !mentionsClosing(text)));
    const explained = own.map((each) => (isLastStep(each) ? { ...each, status, reason: each.text } : each));
    return [...explained, { text: resolution, status }];
  }
  if (category && isOpen(config, category)) return own.map((each) => ({ ...each, status: each.status ?? category }));
  if (!resolution) return own;

  // Beside "Closed", a few words are a tracker's verdict, such as "Later". More are an account of the fix.
  const opening = resolution.split(" ", 2).join(" ");
  const isOnlyClosed =
    own.some(({ status = "" }) => isFixed(config, status)) && !own.some(({ text }) => isVerdict(text));
  const isStatus =
    deniesAFix(resolution) ||
    (isOnlyClosed && resolution.split(" ").length <= 3) ||
    (mentionsClosing(opening) && (own.length === 0 || (isVerdict(opening) && isTakenBack(resolution))));
  return isStatus ? [...own, { text: resolution, status }] : own;
}

/** `check` wants a reason for these statuses, and the true one is that the source says so. */
function supportVerdict(
  { row, draft, cells, catalogue: { config } }: RowReader,
  status: string,
  verdict: Statement,
): void {
  const { stated, derived, links, origin } = draft;
  if (!isOpen(config, status)) links.push(...duplicateLinks(stated.resolution ?? ""));
  const hasFix = isFixed(config, status);
  const requests = hasFix && !row.shape.isExported ? verdict.text.match(MERGE_REQUEST) : null;
  if (requests) stated.fixedIn = [...new Set([...(stated.fixedIn ?? []), ...requests])];

  const support = hasFix ? cells("fixedIn", "provenBy", "byRuntime") : cells("duplicateOf");
  if (support.length > 0 || !(hasFix || ["withdrawn", "untested"].includes(status))) return;
  derived.resolution = `${verdict.isHeading ? "Listed under" : "Marked"} "${verdict.text}" in ${basename(origin.file)}.`;
}
