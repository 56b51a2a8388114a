/** Sorts edits into what a triage meeting wants to hear. */
import { type Config, UNRATED } from "../../schema/config.ts";
import { count } from "../../schema/wording.ts";
import { effectiveFields, isFixed, isOpen } from "../catalogue/model/status.ts";
import type { Commit } from "../git/log.ts";
import { dayOf } from "../history/calendar.ts";
import type { Edit, FieldChange } from "../history/changes.ts";
import { describeChange, describeEdit, describeState } from "../history/describe.ts";

/** In the order of a report. */
export const NEWS_TITLES = {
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

export type NewsKind = keyof typeof NEWS_TITLES;

export interface NewsItem {
  kind: NewsKind;
  id: string;
  title: string;
  detail: string;
  commit?: Commit;
}

export interface Import {
  findings: number;
  decisions: number;
  commit?: Commit;
}

export interface News {
  imports: Import[];
  /** Only those that have items, each oldest first. */
  sections: { kind: NewsKind; title: string; items: NewsItem[] }[];
}

export function sortNews(config: Config, edits: readonly Edit[]): News {
  const items = edits.flatMap((edit) => newsOf(config, edit));
  const sections = (Object.keys(NEWS_TITLES) as NewsKind[]).map((kind) => ({
    kind,
    title: NEWS_TITLES[kind],
    items: items.filter((item) => item.kind === kind),
  }));
  return { imports: importsIn(edits), sections: sections.filter(({ items }) => items.length > 0) };
}

export function importsIn(edits: readonly Edit[]): Import[] {
  const byCommit = new Map<Commit | undefined, Import>();
  for (const { imported, commit, after } of edits) {
    if (!imported) continue;
    const batch = byCommit.get(commit) ?? { findings: 0, decisions: 0, commit };
    batch[after?.type === "decision" ? "decisions" : "findings"]++;
    byCommit.set(commit, batch);
  }
  return [...byCommit.values()];
}

/** `Imported 158 findings and 28 decisions`. */
export function describeImport({ findings, decisions }: Import): string {
  const parts = [findings && count(findings, "finding"), decisions && count(decisions, "decision")];
  return `Imported ${parts.filter(Boolean).join(" and ")}`;
}

/** `2026-01-05, Author`, or `not committed`. */
export function describeOrigin(commit: Commit | undefined): string {
  return commit ? `${dayOf(commit.time)}, ${commit.author}` : "not committed";
}

/** One item for each kind of news in an edit. An edit with none is one of the other edits. */
export function newsOf(config: Config, edit: Edit): NewsItem[] {
  const { id, before, after, changes, commit, imported } = edit;
  const item = (kind: NewsKind, detail: string): NewsItem => {
    return { kind, id, title: (after ?? before)?.title ?? "", detail, commit };
  };
  if (imported) return [];
  if (!after) return [item("removed", `was ${before?.status}`)];
  if (!before) return [item(after.type === "decision" ? "decision" : "new", describeState(after))];

  const details = new Map<NewsKind, string[]>();
  for (const change of changes) {
    const kind = kindOf(config, edit, change);
    if (!kind) continue;
    const words = [describeChange(change) + exceptions(config, edit, change), ...groundsFor(change, changes)];
    details.set(kind, [...(details.get(kind) ?? []), ...words]);
  }
  if (details.size === 0) return [item("other", describeEdit(edit).join("; "))];
  return [...details].map(([kind, parts]) => item(kind, parts.join("; ")));
}

function kindOf(config: Config, { after }: Edit, change: FieldChange): NewsKind | undefined {
  const [from, to] = [String(change.from), String(change.to)];
  if (change.field === "status") return after?.type === "decision" ? "decided" : kindOfStatus(config, from, to);
  if (change.field === "severity") return kindOfSeverity(config, from, to);
  return change.field === "verification" && to === config.verifications[0]?.name ? "verified" : undefined;
}

function kindOfStatus(config: Config, from: string, to: string): NewsKind | undefined {
  const outcome = (status: string): NewsKind => {
    if (isFixed(config, status)) return "fixed";
    return isOpen(config, status) ? "reopened" : "withdrawn";
  };
  const isKnown = config.statuses.some(({ name }) => name === to);
  return isKnown && outcome(from) !== outcome(to) ? outcome(to) : undefined;
}

function kindOfSeverity({ severities }: Config, from: string, to: string): NewsKind | undefined {
  const rank = (severity: string): number => severities.findIndex(({ name }) => name === severity && name !== UNRATED);
  if (rank(to) < 0) return undefined;
  if (rank(from) < 0) return from === UNRATED ? "rated" : undefined;
  return rank(to) < rank(from) ? "escalated" : "lowered";
}

/** What the same edit gave as the reason for a new status. */
function groundsFor(status: FieldChange, changes: FieldChange[]): string[] {
  if (status.field !== "status") return [];
  return changes
    .filter(
      ({ field, runtime }) => runtime === status.runtime && ["fixedIn", "duplicateOf", "resolution"].includes(field),
    )
    .filter(({ to }) => String(to ?? "") !== "")
    .map(({ field, to }) => describeChange({ field, from: null, to }));
}

/** Closing a finding as a whole leaves it open wherever `byRuntime` says so. */
function exceptions(config: Config, { after }: Edit, { field, runtime }: FieldChange): string {
  if (field !== "status" || runtime || after?.type !== "finding" || isOpen(config, after.status)) return "";
  const stillOpen = Object.keys(after.byRuntime).filter((name) => isOpen(config, effectiveFields(after, name).status));
  return stillOpen.length > 0 ? `, except on ${stillOpen.join(", ")}` : "";
}
