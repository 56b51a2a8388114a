/** The queues as one ranked list, in which each finding stands once. */
import { editsByRecord, firstSeen, type History } from "../catalogue/history/history.ts";
import type { Queue } from "../catalogue/history/queue.ts";
import { countBySeverity, createConsequenceFinder, findCauses } from "../catalogue/model/dependencies.ts";
import { addTo, groupBy } from "../catalogue/model/group.ts";
import type { Catalogue, Finding } from "../catalogue/model/model.ts";
import { isOpenAnywhere } from "../catalogue/model/status.ts";
import { compareAges, compareCounts } from "../catalogue/query/query.ts";

export interface AgendaEntry {
  finding: Finding;
  /** Each is plain text with backticks for code. A cause may have none but its symptoms'. */
  reasons: { queue: string; text: string }[];
  /** Why it stands under another finding. */
  tie?: Tie;
}

export interface Tie {
  kind: "symptom" | "suggested" | "duplicate";
  to: string;
  /** For a suggestion, what the two share. */
  reason?: string;
}

/** A finding, then its symptoms and those that may be, or else its likely duplicate. */
export type AgendaItem = [AgendaEntry, ...AgendaEntry[]];

/** `queues` has the most urgent first. An item ranks by its most urgent reason, then by impact, then by age. */
export function buildAgenda(catalogue: Catalogue, queues: readonly Queue[], history: History): AgendaItem[] {
  const reasons = new Map<string, AgendaEntry["reasons"]>();
  for (const { name, entries } of queues)
    for (const { id, reason } of entries) addTo(reasons, id, { queue: name, text: reason });
  const ties = findTies(catalogue, queues);
  const headOf = (id: string): string => {
    const trail = new Set([id]);
    for (const each of trail) trail.add(ties.get(each)?.to ?? each);
    return [...trail].at(-1) ?? id;
  };

  const edits = editsByRecord(history);
  const findConsequences = createConsequenceFinder(catalogue);
  const entries = catalogue.findings.map(
    (finding): AgendaEntry => ({ finding, reasons: reasons.get(finding.id) ?? [], tie: ties.get(finding.id) }),
  );
  return [...groupBy(entries, ({ finding }) => headOf(finding.id)).values()]
    .filter((members) => members.some(({ reasons }) => reasons.length > 0))
    .map((members) => {
      const item = members.sort((a, b) => Number(Boolean(a.tie)) - Number(Boolean(b.tie))) as AgendaItem;
      const [{ finding }] = item;
      const reached = new Set([...item.map((entry) => entry.finding), ...findConsequences(finding).unblocks]);
      return {
        item,
        urgency: queues.findIndex(({ name }) => isInQueue(item, name)),
        counts: countBySeverity(catalogue, [...reached]),
        opened: firstSeen(finding, edits.get(finding.id)),
      };
    })
    .sort((a, b) => a.urgency - b.urgency || compareCounts(a.counts, b.counts) || compareAges(a, b))
    .map(({ item }) => item);
}

export function isInQueue(item: AgendaItem, name: string): boolean {
  return item.some(({ reasons }) => reasons.some(({ queue }) => queue === name));
}

/** A stated cause goes before a suggested one, and a pair forms only from findings that are in no group. */
function findTies(catalogue: Catalogue, queues: readonly Queue[]): Map<string, Tie> {
  const ties = new Map<string, Tie>();
  const isStillOpen = (finding: Finding): boolean => isOpenAnywhere(catalogue.config, finding);
  for (const finding of catalogue.findings) {
    const cause = findCauses(catalogue, finding).find(isStillOpen);
    if (cause && isStillOpen(finding)) ties.set(finding.id, { kind: "symptom", to: cause.id });
  }
  const entries = queues.flatMap(({ entries }) => entries);
  for (const { id: to, symptoms = [] } of entries)
    for (const { id, reason } of symptoms) ties.set(id, { kind: "suggested", to, reason });

  const grouped = new Set([...ties].flatMap(([id, { to }]) => [id, to]));
  for (const { id, other } of entries) {
    if (!other || grouped.has(id) || grouped.has(other)) continue;
    ties.set(other, { kind: "duplicate", to: id });
    grouped.add(id).add(other);
  }
  return ties;
}

/** All that there is to say of an entry. A suggestion is told once, beside each finding that it concerns. */
export function describeEntry({ reasons, tie }: AgendaEntry): string[] {
  const own = reasons.map(({ queue, text }) => (queue === "groups" ? "May share a cause with those below" : text));
  if (!tie || tie.kind === "duplicate") return own;
  return [tie.kind === "symptom" ? `Caused by ${tie.to}` : `May share a cause with ${tie.to} (${tie.reason})`, ...own];
}
