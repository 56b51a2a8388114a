/** Groups edits by what happened to each record: it was added, fixed, escalated and so on. */
import { type Config, UNRATED } from "../../schema/config.ts";
import type { FindingFields } from "../../schema/record.ts";
import { count } from "../../schema/wording.ts";
import type { Commit } from "../base/git/log.ts";
import { dayOf } from "../catalogue/history/calendar.ts";
import type { FieldChange, RecordEdit } from "../catalogue/history/changes.ts";
import { describeChange, describeEdit, describeState } from "../catalogue/history/describe.ts";
import { addTo, groupBy } from "../catalogue/model/group.ts";
import { effectiveFields, isFixed, isOpen, isOpenAnywhere, runtimesInForce } from "../catalogue/model/status.ts";

/** In the order of a report. */
export const EVENT_TITLES = {
  new: "New",
  fixed: "Fixed",
  reopened: "Reopened",
  withdrawn: "Withdrawn",
  escalated: "Escalated",
  lowered: "Lowered",
  rated: "Rated",
  verified: "Newly verified",
  decision: "New decisions",
  decided: "Decisions with a new status",
  removed: "Removed",
  other: "Other edits",
} as const;

export type EventKind = keyof typeof EVENT_TITLES;

export interface RecordEvent {
  kind: EventKind;
  id: string;
  title: string;
  detail: string;
  commit?: Commit;
}

export interface Import {
  findings: number;
  decisions: number;
  /** Whether `import` wrote any of them. A catalogue's first records count as one batch however they came. */
  isFromImport: boolean;
  commit?: Commit;
}

export interface Events {
  imports: Import[];
  /** Only those that have items, each oldest first. */
  sections: { kind: EventKind; title: string; items: RecordEvent[] }[];
}

export function groupEvents(config: Config, edits: readonly RecordEdit[]): Events {
  const events = edits.flatMap((edit) => eventsOf(config, edit));
  const sections = (Object.entries(EVENT_TITLES) as [EventKind, string][])
    .map(([kind, title]) => ({ kind, title, items: events.filter((event) => event.kind === kind) }))
    .filter(({ items }) => items.length > 0);
  return { imports: importsIn(edits), sections };
}

export function importsIn(edits: readonly RecordEdit[]): Import[] {
  const imported = edits.filter((edit) => edit.imported);
  return [...groupBy(imported, ({ commit }) => commit)].map(([commit, batch]) => {
    const decisions = batch.filter(({ after }) => after?.type === "decision").length;
    const isFromImport = batch.some(({ after }) => after?.imported);
    return { findings: batch.length - decisions, decisions, isFromImport, commit };
  });
}

/** `Imported 158 findings and 28 decisions`. */
export function describeImport({ findings, decisions, isFromImport }: Import): string {
  const parts = [findings && count(findings, "finding"), decisions && count(decisions, "decision")];
  return `${isFromImport ? "Imported" : "Added"} ${parts.filter(Boolean).join(" and ")}`;
}

/** `2026-01-05, Author`, or `not committed`. */
export function describeOrigin(commit: Commit | undefined): string {
  return commit ? `${dayOf(commit.time)}, ${commit.author}` : "not committed";
}

/** One event for each kind in an edit. The first also describes the changes that are of no kind, so that none is lost. */
export function eventsOf(config: Config, edit: RecordEdit): RecordEvent[] {
  const { id, before, after, changes, commit, imported } = edit;
  const title = (after ?? before)?.title ?? "";
  const item = (kind: EventKind, detail: string): RecordEvent => ({ kind, id, title, detail, commit });
  if (imported) return [];
  if (!after) return [item("removed", `was ${before?.status}`)];
  if (!before) return [item(after.type === "decision" ? "decision" : "new", describeState(after))];

  const details = new Map<EventKind, string[]>();
  const undescribed = new Set(changes);
  for (const change of changes) {
    const kind = kindOf(config, edit, change);
    if (!kind) continue;
    const grounds = findReasons(change, changes);
    const words = grounds.map(({ field, to }) => describeChange({ field, from: null, to }));
    addTo(details, kind, [describeChange(change) + describeExceptions(config, edit, change), ...words].join("; "));
    for (const each of [change, ...grounds]) undescribed.delete(each);
  }
  const [first = "other"] = details.keys();
  for (const words of describeEdit({ ...edit, changes: [...undescribed] })) addTo(details, first, words);
  return [...details].map(([kind, parts]) => item(kind, parts.join("; ")));
}

function kindOf(config: Config, { before, after }: RecordEdit, change: FieldChange): EventKind | undefined {
  const { field, runtime } = change;
  const [from, to] = [String(change.from), String(change.to)];
  if (before?.type !== "finding" || after?.type !== "finding") return field === "status" ? "decided" : undefined;
  if (field === "severity") return kindOfSeverity(config, from, to);
  if (field === "verification") return to === config.verifications[0]?.name ? "verified" : undefined;
  if (field === "status" && (runtime || [before, after].some((each) => isOwnStatusInForce(config, each))))
    return kindOfStatus(config, from, to);
  if (field !== "runtimes") return undefined;

  // A finding that was closed on each of its runtimes is open again on one that it gains, and the reverse.
  const versions = [before, { ...before, runtimes: after.runtimes }, after];
  const [wasOpen, isOpenByRuntimes, isNowOpen] = versions.map((each) => isOpenAnywhere(config, each));
  if (isNowOpen === wasOpen || isNowOpen !== isOpenByRuntimes) return undefined;
  return isNowOpen ? "reopened" : "withdrawn";
}

/** It is not, once every runtime that the finding states has a status of its own. */
function isOwnStatusInForce(config: Config, finding: FindingFields): boolean {
  return runtimesInForce(config, finding).some((name) => !name || !finding.byRuntime[name]?.status);
}

function kindOfStatus(config: Config, from: string, to: string): EventKind | undefined {
  const outcome = (status: string): EventKind => {
    if (isFixed(config, status)) return "fixed";
    return isOpen(config, status) ? "reopened" : "withdrawn";
  };
  const isKnown = config.statuses.some(({ name }) => name === to);
  return isKnown && outcome(from) !== outcome(to) ? outcome(to) : undefined;
}

function kindOfSeverity({ severities }: Config, from: string, to: string): EventKind | undefined {
  const rank = (severity: string): number => severities.findIndex(({ name }) => name === severity && name !== UNRATED);
  if (rank(to) < 0) return undefined;
  if (rank(from) < 0) return from === UNRATED ? "rated" : undefined;
  return rank(to) < rank(from) ? "escalated" : "lowered";
}

/** What the same edit gave as the reason for a new status. */
function findReasons(status: FieldChange, changes: FieldChange[]): FieldChange[] {
  const reasons = status.field === "status" ? ["fixedIn", "duplicateOf", "resolution"] : [];
  return changes.filter(
    ({ field, runtime, to }) => reasons.includes(field) && runtime === status.runtime && String(to ?? ""),
  );
}

/** Closing or reopening a finding as a whole doesn't reach a runtime that has a status of its own. */
function describeExceptions(config: Config, { after }: RecordEdit, { field, runtime }: FieldChange): string {
  if (field !== "status" || runtime || after?.type !== "finding") return "";
  const isOpenOn = (name?: string): boolean => isOpen(config, effectiveFields(after, name).status);
  const differing = Object.keys(after.byRuntime).filter((name) => isOpenOn(name) !== isOpenOn());
  return differing.length > 0 ? `, except on ${differing.join(", ")}` : "";
}
