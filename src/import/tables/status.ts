/** A row's status. It is closed only if something plainly closes it, and nothing else in the row disagrees. */
import { basename } from "node:path";
import type { Config } from "../../../schema/config.ts";
import { fold } from "../../../schema/wording.ts";
import { isFixed, isOpen } from "../../catalogue/model/status.ts";
import { listIn } from "./fields.ts";
import { splitId } from "./id.ts";
import type { LabelledCell } from "./labelled-row.ts";
import type { RowReader } from "./row.ts";
import { ratingHeadings } from "./table.ts";
import { describesAFix, doubtsAFix, leftOpenIn, mentionsClosing, readClosing } from "./words/closing.ts";
import { undecorated } from "./words/phrases.ts";
import { duplicateLinks } from "./words/relations.ts";
import { asksIfFixed, readAnswer, readStatus, readTerm, statusMeaning, statusUnder } from "./words/status.ts";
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
  /** It is a heading above the row. */
  isHeading?: boolean;
}

export function readStatusOf(reader: RowReader): void {
  const { row, draft, cells, keep, catalogue } = reader;
  const { config } = catalogue;
  const open = statusMeaning(config, "open");
  const resolution = cells("resolution").filter(({ text }) => row.isExported || !/^(?:unresolved|[-–—])$/i.test(text));
  const given = resolution.map(({ text }) => text).join(" — ");
  const statements = withDoubts(reader, statementsOf(reader, given));
  const verdict = statements.find(({ status }) => !status || isOpen(config, status)) ?? closingOf(config, statements);
  const status = verdict?.status ?? open;

  // Where the source has room for a status and gives none, one that it gave before no longer holds.
  const hasRoom = row.table.markup === "markdown" || row.cells.some(({ role }) => role === "status");
  if (verdict) draft.stated.status = status;
  else (hasRoom ? draft.derived : draft.defaults).status = open;

  const isContested = isOpen(config, status) && statements.some((each) => !each.status || !isOpen(config, each.status));
  const words = [...new Set(statements.map(({ text }) => text))];
  if (isContested) draft.guesses.push({ kind: "unclear-status", words: words.join(" / ") });
  const reasons = isContested ? [] : statements.map(({ reason }) => reason);
  const said = [...new Set([...reasons, given].filter(Boolean))].join(" — ");
  (said ? draft.stated : draft.derived).resolution = said || undefined;

  const isLost = ({ text, reason, isHeading }: Statement): boolean =>
    isContested ||
    (isOpen(config, status) && !reason && !isHeading && fold(undecorated(text) || status) !== fold(status));
  keep(ORIGINAL_STATUS, undefined);
  for (const { text } of statements.filter(isLost)) if (text !== given) keep(ORIGINAL_STATUS, text);
  if (verdict) supportVerdict(reader, status, verdict);
}

/** What stands around a closing word may take it back. */
function withDoubts(reader: RowReader, statements: Statement[]): Statement[] {
  const { row, catalogue } = reader;
  const closings = statements.filter(({ status }) => status && !isOpen(catalogue.config, status));
  const isByHeading = closings.some(({ isHeading }) => isHeading);
  const isFix = closings.some(({ status = "" }) => isFixed(catalogue.config, status));
  const text =
    (isByHeading && row.parts.find(({ doubt }) => doubt)?.doubt) ||
    ((isFix || isByHeading) && !row.isExported && doubtInRow(reader));
  return text ? [...statements, { text }] : statements;
}

function doubtInRow({ row: { table, parts }, cells }: RowReader): string | undefined {
  const prose = [...cells("title"), ...cells("description")].map(({ text }) => text).join("\n");
  if (table.shape === "list" && /^[ \t]*[-*+] \[ \]/m.test(prose)) return "An item under it is not ticked";
  const isNarrated = table.shape === "list" || table.shape === "sections" || parts.length > 1;
  // A tracker's comments tell the whole history, and a table's description tells the defect. Neither is news.
  if (!isNarrated && table.bodies?.some(Boolean)) return undefined;
  const remarks = [...cells("section"), ...cells("extra")].map(({ label, text }) => `${label}: ${text}`);
  const headings = parts.map((part) => (part.headings.length > 1 ? part.headings[0] : ""));
  return leftOpenIn([isNarrated ? prose : "", ...remarks, ...headings].join("\n"));
}

/** "Closed" beside "Won't fix" is withdrawn. */
function closingOf(config: Config, statements: readonly Statement[]): Statement | undefined {
  return statements.find(({ status }) => status && !isFixed(config, status)) ?? statements[0];
}

/** The row's own words, or else those of the headings above it. */
function statementsOf(reader: RowReader, resolution: string): Statement[] {
  const { row, cells, catalogue } = reader;
  const { config } = catalogue;
  const own = cells("status").map((cell) => fromCell(reader, cell));
  if (row.isExported) return own;

  const remarks = cells("id").flatMap(({ typed }) => splitId(typed)?.remark.replace(/[()]/g, "") || []);
  if (own.length === 0) own.push(...remarks.filter(mentionsClosing).map((text) => fromWords(config, text)));
  const statements = withResolution(reader, own, resolution);
  // A tracker that only says "closed" leaves the reason to a label.
  const label = cells("tags")
    .flatMap(({ text }) => listIn(text))
    .find((tag) => readClosing(tag) === "withdrawn");
  const isClosed = statements.length === 1 && /^closed$/i.test(statements[0]?.text ?? "");
  if (statements.length > 0) return isClosed && label ? [...statements, fromWords(config, label)] : statements;

  const headings = row.parts.flatMap((part) => statusUnder(config, ratingHeadings(part)) ?? []);
  if (headings.length > 0) return headings.map(({ heading, status }) => ({ text: heading, status, isHeading: true }));
  const names = [...cells("id"), ...cells("title"), ...cells("description")];
  return names.some(({ typed }) => /^\**~~/.test(typed)) ? [{ text: "Struck through" }] : [];
}

function fromCell({ row, catalogue: { config } }: RowReader, { label, text, typed }: LabelledCell): Statement {
  const term = row.isExported && readTerm(text, config.statuses);
  if (term) return { text, status: term.status, reason: term.words };
  if (/^\**~~[^~]*~~\**$/.test(typed)) return { text: typed };
  if (!asksIfFixed(label)) return fromWords(config, text);
  const word = label.replace("?", "");
  return fromWords(config, `${readAnswer(text) === false ? `Not ${word.toLowerCase()}` : word}: ${text}`);
}

function fromWords(config: Config, text: string): Statement {
  const reading = readStatus(config, text);
  const isReason = reading && (reading.isExact || !isOpen(config, reading.status));
  return { text, status: reading?.status, reason: isReason && !/^\[.\]$/.test(text) ? reading.words : undefined };
}

/** A workflow's own name for its last step. Trackers keep the old resolution on one such as "QA failed". */
const PASSED = /^(?:\w+ )?(?:passed|verified|accepted|approved|tested|live|production)$/i;

/** A tracker's resolution says what "Closed" meant, and explains a workflow's own step, such as "QA passed". */
function withResolution(
  { cells, catalogue: { config } }: RowReader,
  own: Statement[],
  resolution: string,
): Statement[] {
  const closing = readClosing(resolution);
  const category = readStatus(config, cells("statusCategory")[0]?.text ?? "")?.status;
  if (closing) {
    const status = statusMeaning(config, closing);
    const isLastStep = ({ text, status }: Statement): boolean =>
      !status &&
      !doubtsAFix(text) &&
      (PASSED.test(text) || (isFixed(config, category ?? "") && !mentionsClosing(text)));
    const explained = own.map((each) => (isLastStep(each) ? { ...each, status, reason: each.text } : each));
    return [...explained, { text: resolution, status }];
  }

  if (category && isOpen(config, category)) return own.map((each) => ({ ...each, status: each.status ?? category }));
  if (!resolution) return own;
  if (own.length === 0) return mentionsClosing(resolution.slice(0, 30)) ? [{ text: resolution }] : [];

  // A few words are a tracker's verdict, such as "Later". More are an account of the fix.
  const agrees = resolution.split(" ").length <= 3 ? describesAFix(resolution) : !doubtsAFix(resolution);
  return agrees || !own.some(({ status }) => isFixed(config, status ?? "")) ? own : [...own, { text: resolution }];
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
  const requests = hasFix && !row.isExported ? verdict.text.match(MERGE_REQUEST) : null;
  if (requests) stated.fixedIn = [...new Set([...(stated.fixedIn ?? []), ...requests])];

  const support = hasFix ? [...cells("fixedIn"), ...cells("provenBy"), ...cells("byRuntime")] : cells("duplicateOf");
  if (support.length > 0 || !(hasFix || ["withdrawn", "untested"].includes(status))) return;
  derived.resolution = `${verdict.isHeading ? "Listed under" : "Marked"} "${verdict.text}" in ${basename(origin.file)}.`;
}
