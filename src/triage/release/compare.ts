/** What happened to each finding between two states of the catalogue, as seen from one runtime or from all. */
import { type Catalogue, type Finding, findRecord } from "../../catalogue/model/model.ts";
import { stateOn } from "../../catalogue/model/on-runtime.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import {
  type EffectiveFields,
  effectiveFields,
  isFixed,
  isOpen,
  runtimesInForce,
  severityRank,
} from "../../catalogue/model/status.ts";
import { matchRenamed } from "./match-renamed.ts";

export interface Entry extends EffectiveFields {
  finding: Finding;
  state: "open" | "fixed" | "closed";
  /** The earlier catalogue has no record of it. */
  isAdded?: boolean;
}

/** Each list has the most severe first. */
export interface Comparison {
  fixed: Entry[];
  /** Open now, and not before. */
  new: Entry[];
  /** All that are open now, the new ones included. */
  known: Entry[];
  /** Those of the new ones that had been closed. */
  reopened: Entry[];
  /** Open before, and closed without a fix. */
  closed: Entry[];
  /** Open before, and now deleted or no longer said to affect the runtime. */
  removed: Entry[];
}

export function compareCatalogues(before: Catalogue, after: Catalogue, runtime?: string): Comparison {
  const [earlier, later] = [entriesOf(before, runtime), entriesOf(after, runtime)];
  const earlierOf = matchRenamed(before, after);
  const comparison: Comparison = { fixed: [], new: [], known: [], reopened: [], closed: [], removed: [] };
  const stateOf = (finding: Finding | undefined): Entry["state"] | undefined => finding && earlier.get(finding)?.state;

  const sourceOf = ({ splitFrom }: Finding): Finding | undefined =>
    splitFrom ? earlierOf.get(findRecord(after, splitFrom) as Finding) : undefined;
  const wasFixedBeforeSplit = (part: Finding): boolean => {
    const source = earlierOf.has(part) ? undefined : sourceOf(part);
    const there = source ? runtimeNames(part, after.runtimes).map((name) => effectiveFields(source, name)) : [];
    return there.length > 0 && there.every(({ status }) => isFixed(before.config, status));
  };

  for (const entry of later.values()) {
    const was = stateOf(earlierOf.get(entry.finding));
    // A split or a merge gives a known defect another id, which is no news.
    const wasOpenElsewhere = entry.finding.relations.some(({ type, id }) => {
      const source = findRecord(after, id) as Finding;
      const isSource = type === "duplicatedBy" || (type === "splitFrom" && !earlierOf.has(entry.finding));
      return isSource && stateOf(earlierOf.get(source)) === "open";
    });
    const wasOpen = was === "open" || wasOpenElsewhere;
    if (entry.state === "fixed" && was !== "fixed" && !wasFixedBeforeSplit(entry.finding))
      comparison.fixed.push({ ...entry, isAdded: !earlierOf.has(entry.finding) });
    if (entry.state === "closed" && was === "open") comparison.closed.push(entry);
    if (entry.state === "open") comparison.known.push(entry);
    if (entry.state === "open" && !wasOpen) comparison.new.push(entry);
    if (entry.state === "open" && !wasOpen && was) comparison.reopened.push(entry);
  }

  const continued = new Set([...later.keys()].flatMap((finding) => [earlierOf.get(finding), sourceOf(finding)]));
  comparison.removed = [...earlier.values()].filter(
    ({ finding, state }) => state === "open" && !continued.has(finding),
  );
  return comparison;
}

/** The findings that reach the runtime, each by the status in force there. Without one, open anywhere is open. */
function entriesOf(catalogue: Catalogue, runtime?: string): Map<Finding, Entry> {
  const { config, findings } = catalogue;
  const entries = findings.flatMap((finding): Entry[] => {
    const all = fieldsInForce(catalogue, finding, runtime);
    const open = all.find(({ status }) => isOpen(config, status));
    const fixed = all.find(({ status }) => isFixed(config, status));
    const fields = open ?? fixed ?? all[0];
    const fixedIn = [...new Set(all.flatMap((each) => each.fixedIn))];
    const whenClosed = fixed ? "fixed" : "closed";
    return fields ? [{ ...fields, fixedIn, finding, state: open ? "open" : whenClosed }] : [];
  });
  entries.sort((a, b) => severityRank(config, a.finding.severity) - severityRank(config, b.finding.severity));
  return new Map(entries.map((entry) => [entry.finding, entry]));
}

function fieldsInForce(catalogue: Catalogue, finding: Finding, runtime?: string): EffectiveFields[] {
  if (runtime === undefined)
    return runtimesInForce(catalogue.config, finding).map((name) => effectiveFields(finding, name));
  const state = stateOn(catalogue, finding, runtime);
  return state ? [state.fields] : [];
}
