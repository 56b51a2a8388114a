/** Closes findings as duplicates of another, which takes over all that they know. */

import type { Config } from "../../schema/config.ts";
import { carriedBy, FIELDS, type FieldWith } from "../../schema/fields.ts";
import type { FindingFields } from "../../schema/record.ts";
import { count } from "../../schema/wording.ts";
import { UsageError } from "../base/text/errors.ts";
import { applySplices } from "../base/text/splice.ts";
import { isSameData } from "../base/yaml/diff.ts";
import { today } from "../catalogue/history/today.ts";
import type { Loaded } from "../catalogue/load/load.ts";
import { defectSites, isPlaceholder, readEvidence, withSameAnchors } from "../catalogue/model/evidence.ts";
import { type Catalogue, type Evidence, type Finding, findRecord } from "../catalogue/model/model.ts";
import { placeFinding } from "../catalogue/model/runtimes.ts";
import { severityRank } from "../catalogue/model/status.ts";
import type { SetPlan } from "./edit.ts";
import { mergeStatuses } from "./merge-statuses.ts";
import { citedVersions, citesLines, keepCitedPaths, withOwnPins, withoutRedundantPin } from "./move-evidence.ts";
import { requireFinding } from "./require-finding.ts";
import { rewriteFields } from "./rewrite-fields.ts";

export interface MergeRequest {
  /** The duplicates. */
  ids: readonly string[];
  /** The finding that stays. */
  into: string;
}

export interface MergePlan extends SetPlan {
  into: string;
  merged: string[];
  /** What a person should look at afterwards. */
  advice: string[];
}

/** Merging the same findings again changes nothing. */
export function planMerge(loaded: Loaded, { ids, into }: MergeRequest): MergePlan {
  const { catalogue } = loaded;
  const survivor = requireFinding(loaded, into, "merged");
  const named = new Set(ids.map((id) => requireFinding(loaded, id, "merged")));
  const duplicates = [...named].filter((finding) => finding !== survivor);
  if (duplicates.length === 0) throw new UsageError(`${survivor.id} can't be merged into itself. Name its duplicates.`);
  if (survivor.duplicateOf)
    throw new UsageError(`${survivor.id} is itself a duplicate. Merge into ${survivor.duplicateOf}, which tracks it.`);

  const added = addedEvidence(catalogue, survivor, duplicates);
  const fields = mergedFields(catalogue, survivor, duplicates, added);
  const plans = [
    rewriteFields(survivor, fields),
    ...duplicates.map((duplicate) =>
      rewriteFields(duplicate, closedAsDuplicate(catalogue.config, duplicate, survivor)),
    ),
  ];

  return {
    into: survivor.id,
    merged: duplicates.map(({ id }) => id),
    changes: plans.flatMap(({ changes }) => changes),
    files: plans.flatMap(({ files }) => files),
    advice: adviceOnMerge(survivor, duplicates, fields, added),
  };
}

function adviceOnMerge(survivor: Finding, duplicates: Finding[], fields: FindingFields, added: Evidence[]): string[] {
  const { id, status, severity, deferUntil } = survivor;
  const advice: string[] = [];
  if (fields.status !== status) advice.push(`${id} was ${status}, and is ${fields.status} again.`);
  if (fields.severity !== severity && deferUntil && deferUntil > today())
    advice.push(
      `${id} is now ${fields.severity}, and stays out of the queues until ${deferUntil}. To end that, set \`deferUntil=\`.`,
    );
  const unpinned = added.filter((item) => citesLines(item) && !item.commit).length;
  if (unpinned > 0 && (survivor.commit || duplicates.some(({ imported }) => imported)))
    advice.push(`${id} took ${count(unpinned, "evidence item")} with no pin. Check the cited lines.`);
  return advice;
}

function mergedFields(
  catalogue: Catalogue,
  survivor: Finding,
  duplicates: Finding[],
  added: Evidence[],
): FindingFields {
  const { config, runtimes } = catalogue;
  const all = [survivor, ...duplicates];
  const reached = mergedRuntimes(all);
  const fields = { ...survivor.fields, ...mergeStatuses(catalogue, survivor, duplicates, reached) };

  for (const { severity } of duplicates)
    if (severityRank(config, severity) < severityRank(config, fields.severity)) fields.severity = severity;
  for (const name of carriedBy("merge")) Object.assign(fields, { [name]: mergedValue(catalogue, all, name) });

  if (added.length > 0) {
    const own = survivor.evidence.filter((item) => !isPlaceholder(item));
    const items = keepCitedPaths([...own, ...added.map((item) => withoutRedundantPin(survivor.commit, item))]);
    fields.evidence = withSameAnchors(own, items);
  }

  const derived = placeFinding(config, runtimes, { ...fields, runtimes: undefined }, readEvidence(fields.evidence));
  const isDerivable =
    isSameData([derived.runtimes].flat().toSorted(), listedRuntimes(all).toSorted()) &&
    (derived.inSharedCode || !all.some(isShared));
  if (!survivor.runtimesDerived || !isDerivable) fields.runtimes = reached;
  return fields;
}

/** The first value that any of them has, or all their items. The survivor comes first. */
function mergedValue(catalogue: Catalogue, findings: Finding[], name: FieldWith<{ carriedBy: unknown }>): unknown {
  const values = findings.map(({ fields }) => fields[name]);
  if (FIELDS[name].merge !== "items") return values.find((value) => value !== undefined);
  const items = [...new Set(values.flat())];
  if (!FIELDS[name].inverse) return items;
  // A relation among them would lead from the survivor to itself. Only one that it states both ways can stay.
  const own = FIELDS[name].inverse === name ? [values[0]].flat() : [];
  return items.filter((id) => own.includes(id) || !findings.some((each) => each === findRecord(catalogue, String(id))));
}

/** Shared code reaches every runtime, so a list of some would hide it from the others. */
function mergedRuntimes(findings: Finding[]): Finding["runtimes"] {
  const names = listedRuntimes(findings);
  return names.includes("all") || (findings.some(isShared) && names.length > 0) ? "all" : names;
}

function listedRuntimes(findings: Finding[]): string[] {
  return [...new Set(findings.flatMap(({ runtimes }) => runtimes))];
}

/** A finding that cites no code yet says nothing of where it lies. */
function isShared(finding: Finding): boolean {
  return finding.inSharedCode && (!finding.runtimesDerived || defectSites(finding).length > 0);
}

/** The duplicates' items that the survivor lacks. */
function addedEvidence(catalogue: Catalogue, survivor: Finding, duplicates: Finding[]): Evidence[] {
  const [own = [], ...others] = [survivor, ...duplicates].map((finding) => withOwnPins(catalogue, finding));
  const versions = citedVersions(catalogue, [own, ...others].flat());
  // The same numbers in another version of a file are other lines.
  const keyOf = (item: Evidence): string => `${wordingOf(item)} ${versions.get(item)}`;
  const known = new Set(own.map(keyOf));
  const anchors = new Set(own.map(({ anchor }) => anchor));
  const added: Evidence[] = [];
  for (const item of others.flat()) {
    if (isPlaceholder(item) || known.has(keyOf(item))) continue;
    added.push(anchors.has(item.anchor) ? { ...item, id: undefined } : item);
    known.add(keyOf(item));
    anchors.add(item.anchor);
  }
  return added;
}

/** The same for two items that differ only in how much of a path they spell out. */
function wordingOf({ kind, repo, text, citations }: Evidence): string {
  const paths = citations.flatMap(({ pathSpan }) => (pathSpan ? [{ ...pathSpan, text: "" }] : []));
  return JSON.stringify([kind, repo, applySplices(text, paths), citations.map(({ path }) => path)]);
}

function closedAsDuplicate({ statuses }: Config, duplicate: Finding, survivor: Finding): Partial<FindingFields> {
  const fitting = statuses.filter(({ state, fixed }) => state === "closed" && !fixed).map(({ name }) => name);
  const status = ["duplicate", "withdrawn", ...fitting].find((name) => fitting.includes(name));
  if (!status)
    throw new UsageError(
      "No status closes a finding without calling it fixed. Add `withdrawn` to the statuses in catalogue.yaml.",
    );

  // A status of its own on a runtime would keep it counted there.
  const overrides = Object.entries(duplicate.byRuntime).map(([name, { status: _, ...rest }]) => [name, rest] as const);
  return {
    status: fitting.includes(duplicate.status) ? duplicate.status : status,
    duplicateOf: survivor.id,
    byRuntime: Object.fromEntries(overrides.filter(([, rest]) => Object.keys(rest).length > 0)),
    // Runtimes that were derived from an override would go with it.
    ...(overrides.length > 0 && { runtimes: duplicate.runtimes }),
  };
}
