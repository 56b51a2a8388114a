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
  const formerOf = (id?: string): Finding | undefined => earlierOf.get(findRecord(after, id ?? "") as Finding);
  const stateOf = (finding?: Finding): Entry["state"] | undefined => finding && earlier.get(finding)?.state;

  for (const [finding, entry] of later) {
    const former = earlierOf.get(finding);
    const was = stateOf(former);
    // A split or a merge gives a known defect another id, which is no news.
    const source = former ? undefined : formerOf(finding.splitFrom);
    const merged = finding.relations.flatMap(({ type, id }) => (type === "duplicatedBy" ? [formerOf(id)] : []));
    const isNew = entry.state === "open" && ![former, source, ...merged].map(stateOf).includes("open");
    const inSource = source ? runtimeNames(finding, after.runtimes).map((name) => effectiveFields(source, name)) : [];
    const wasFixed =
      inSource.length > 0 ? inSource.every(({ status }) => isFixed(before.config, status)) : was === "fixed";

    if (entry.state === "fixed" && !wasFixed) comparison.fixed.push({ ...entry, isAdded: !former });
    if (entry.state === "closed" && was === "open") comparison.closed.push(entry);
    if (entry.state === "open") comparison.known.push(entry);
    if (isNew) comparison.new.push(entry);
    if (isNew && was) comparison.reopened.push(entry);
  }

  const continued = new Set([...later.keys()].flatMap((each) => [earlierOf.get(each), formerOf(each.splitFrom)]));
  const removed = [...earlier.values()].filter(({ finding, state }) => state === "open" && !continued.has(finding));
  return { ...comparison, removed };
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
