/** Closes findings as duplicates of another, which takes over all that they know. */

import type { FindingFields } from "../../../schema/record.ts";
import { count } from "../../../schema/wording.ts";
import { UsageError } from "../../base/text/errors.ts";
import { isSameData } from "../../base/yaml/diff.ts";
import { today } from "../../catalogue/history/today.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { defectSites, isPlaceholder, readEvidence, withSameAnchors } from "../../catalogue/model/evidence.ts";
import { type Catalogue, type Evidence, type Finding, findRecord } from "../../catalogue/model/model.ts";
import { placeFinding } from "../../catalogue/model/placement.ts";
import { joinPlans, type SetPlan } from "../edit/edit.ts";
import { requireFinding } from "../edit/require-finding.ts";
import { rewriteFields } from "../edit/rewrite-fields.ts";
import { readCitedCode } from "../evidence/cited-lines.ts";
import { openCode } from "../evidence/code.ts";
import {
  citesLines,
  keepCitedPaths,
  replaceCitations,
  withOwnPins,
  withoutRedundantPin,
  withPin,
} from "../evidence/move-evidence.ts";
import { closedAsDuplicate, isShared, listedRuntimes, type Mergeable, mergeFields } from "./merge-fields.ts";

export interface MergePlan extends SetPlan {
  into: string;
  merged: string[];
  /** What a person should look at afterwards. */
  advice: string[];
}

/** `ids` are the duplicates, and `into` is the finding that stays. Merging them again changes nothing. */
export function planMerge(loaded: Loaded, { ids, into }: { ids: readonly string[]; into: string }): MergePlan {
  const { catalogue } = loaded;
  const survivor = requireFinding(loaded, into, "merged");
  const named = new Set(ids.map((id) => requireFinding(loaded, id, "merged")));
  const duplicates = [...named].filter((finding) => finding !== survivor);
  if (duplicates.length === 0) throw new UsageError(`${survivor.id} can't be merged into itself. Name its duplicates.`);
  if (survivor.duplicateOf)
    throw new UsageError(`${survivor.id} is itself a duplicate. Merge into ${survivor.duplicateOf}, which tracks it.`);

  const added = addedEvidence(catalogue, survivor, duplicates);
  const fields = mergedFields(catalogue, survivor, duplicates, added);
  const closings = duplicates.map((each) => rewriteFields(each, closedAsDuplicate(catalogue.config, each, survivor)));
  return {
    ...joinPlans([rewriteFields(survivor, fields), ...closings]),
    into: survivor.id,
    merged: duplicates.map(({ id }) => id),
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
  const all = [survivor, ...duplicates].map(asMergeable);
  const merged = mergeFields(catalogue, asMergeable(survivor), all.slice(1), (id) => findRecord(catalogue, id));
  const fields = { ...survivor.fields, ...merged, runtimes: survivor.fields.runtimes };

  if (added.length > 0) {
    // The survivor's pin must not claim lines that have none.
    if (added.some((item) => citesLines(item) && !item.commit)) fields.commit = undefined;
    const own = survivor.evidence
      .filter((item) => !isPlaceholder(item))
      .map((item) => (fields.commit ? item : withPin(survivor.commit, item)));
    const items = keepCitedPaths([...own, ...added.map((item) => withoutRedundantPin(fields.commit, item))]);
    fields.evidence = withSameAnchors(own, items);
  }

  const derived = placeFinding(config, runtimes, { ...fields, runtimes: undefined }, readEvidence(fields.evidence));
  const isDerivable =
    isSameData([derived.runtimes].flat().toSorted(), listedRuntimes(all).toSorted()) &&
    (derived.inSharedCode || !all.some(isShared));
  if (!survivor.runtimesDerived || !isDerivable) fields.runtimes = merged.runtimes;
  return fields;
}

export function asMergeable(finding: Finding): Finding & Mergeable {
  return { ...finding, citesNoCode: defectSites(finding).length === 0 };
}

/** The duplicates' items that the survivor lacks. */
function addedEvidence(catalogue: Catalogue, survivor: Finding, duplicates: Finding[]): Evidence[] {
  const code = openCode(catalogue);
  const [own = [], ...others] = [survivor, ...duplicates].map((finding) => withOwnPins(code, finding));
  const keyOf = (item: Evidence): string => {
    // How much of a path is spelt out makes no difference, but the same numbers at another pin may be other lines.
    const text = replaceCitations(item, item.citations.map(formatCitation));
    return JSON.stringify([item.kind, item.repo, text, readCitedCode(code, item) ?? item.commit?.slice(0, 7)]);
  };
  const known = new Set(own.map(keyOf));
  const anchors = new Set(own.map(({ anchor }) => anchor));
  const added: Evidence[] = [];
  for (const item of others.flat()) {
    const key = keyOf(item);
    if (isPlaceholder(item) || known.has(key)) continue;
    added.push(anchors.has(item.anchor) ? { ...item, id: undefined } : item);
    known.add(key);
    anchors.add(item.anchor);
  }
  return added;
}
