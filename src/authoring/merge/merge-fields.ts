/** The fields of merged findings, apart from their evidence. Also runs in the browser, where a meeting shows them. */
import {
  carriedBy,
  FIELDS,
  type FieldWith,
  goesWithStatus,
  isPerRuntime,
  RUNTIME_FIELDS,
} from "../../../schema/fields.ts";
import type { FindingFields } from "../../../schema/record.ts";
import { UsageError } from "../../base/text/errors.ts";
import type { Finding, Scales, Vocabulary } from "../../catalogue/model/model.ts";
import type { Placed } from "../../catalogue/model/on-runtime.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import {
  type EffectiveFields,
  effectiveFields,
  isFixed,
  isOpen,
  isOpenAnywhere,
  openStatuses,
  severityRank,
} from "../../catalogue/model/status.ts";

type Carried = FieldWith<{ carriedBy: unknown }>;

export interface Mergeable extends Placed, Pick<Finding, "id" | "severity" | "runtimesDerived"> {
  citesNoCode?: boolean;
}

type Statuses = Pick<FindingFields, "status" | "resolution" | "byRuntime">;
type Overrides = FindingFields["byRuntime"][string];
type FindId = (id: string) => { id: string } | undefined;

/** What the survivor has afterwards. */
export function mergeFields(
  words: Vocabulary,
  survivor: Mergeable,
  duplicates: Mergeable[],
  find: FindId,
): Statuses & Pick<Finding, "severity" | "runtimes"> {
  const all = [survivor, ...duplicates];
  const runtimes = mergedRuntimes(all);
  const rank = ({ severity }: Mergeable): number => severityRank(words.config, severity);
  const { severity } = all.reduce((worst, each) => (rank(each) < rank(worst) ? each : worst));
  const carried = Object.fromEntries(carriedBy("merge").map((name) => [name, mergedValue(all, name, find)]));
  return { ...carried, ...mergeStatuses(words, survivor, duplicates, runtimes), severity, runtimes };
}

/** The first value that any of them has, or all their items. The survivor comes first. */
function mergedValue(
  findings: (Mergeable & Partial<Pick<FindingFields, Exclude<Carried, keyof Mergeable>>>)[],
  name: Carried,
  find: FindId,
): unknown {
  const values = findings.map((finding) => finding[name]);
  if (FIELDS[name].merge !== "items") return values.find((value) => value !== undefined);
  const items = [...new Set(values.flatMap((value) => value ?? []))];
  if (!FIELDS[name].inverse) return items;
  // A relation among them would lead from the survivor to itself. Only one that it states both ways can stay.
  const own = FIELDS[name].inverse === name ? [values[0]].flat() : [];
  return items.filter((id) => own.includes(id) || !findings.some((each) => each.id === find(String(id))?.id));
}

/** Shared code reaches every runtime, so a list of some would hide it from the others. */
export function mergedRuntimes(findings: Mergeable[]): Finding["runtimes"] {
  const names = listedRuntimes(findings);
  return names.includes("all") || (findings.some(isShared) && names.length > 0) ? "all" : names;
}

export function listedRuntimes(findings: Mergeable[]): string[] {
  return [...new Set(findings.flatMap(({ runtimes }) => runtimes))];
}

/** A finding that cites no code yet says nothing of where it lies. */
export function isShared({ inSharedCode, runtimesDerived, citesNoCode }: Mergeable): boolean {
  return inSharedCode && !(runtimesDerived && citesNoCode);
}

/** Open on each runtime where any of them is. `reached` are the runtimes that the survivor will have. */
function mergeStatuses(
  { config, runtimes }: Vocabulary,
  survivor: Mergeable,
  duplicates: Mergeable[],
  reached: Finding["runtimes"],
): Statuses {
  // One that is withdrawn already, as by a hand-written `duplicateOf`, says nothing of whether the defect is there.
  const counted = duplicates.filter((each) => isOpenAnywhere(config, each) || isFixed(config, each.status));
  const all = [survivor, ...counted];
  const { status, resolution } = all.find((each) => isOpen(config, each.status)) ?? survivor;
  const byRuntime = { ...survivor.byRuntime };

  for (const { name } of runtimes) {
    const isStated = all.some((finding) => Object.hasOwn(finding.byRuntime, name));
    if (reached !== "all" && reached.length > 0 && !reached.includes(name) && !isStated) continue;
    const reaching = all.filter((finding) => {
      const listed = runtimeNames(finding, runtimes);
      return listed.length === 0 || listed.includes(name) || Object.hasOwn(finding.byRuntime, name);
    });
    const candidates = reaching.map((finding) => effectiveFields(finding, name));
    const chosen = candidates.find((each) => isOpen(config, each.status)) ?? candidates[0];
    if (!chosen) continue;

    const overrides = { ...survivor.byRuntime[name], ...mergePlans(reaching, name) };
    const inForce = effectiveFields({ ...survivor, status, resolution }, name);
    if (chosen.status !== inForce.status) Object.assign(overrides, differences(chosen, inForce));
    if (overrides.status === status && chosen.status !== inForce.status) overrides.status = undefined;

    const stated = Object.entries(overrides).filter(([, value]) => value !== undefined);
    if (stated.length > 0) byRuntime[name] = Object.fromEntries(stated);
    else delete byRuntime[name];
  }
  return { status, resolution, byRuntime };
}

/** A status, with what explains it. */
function differences(wanted: EffectiveFields, inForce: EffectiveFields): Overrides {
  const fields = RUNTIME_FIELDS.filter(goesWithStatus).filter(
    (field) => String(wanted[field]) !== String(inForce[field]),
  );
  return Object.fromEntries(fields.map((field) => [field, wanted[field]?.length ? wanted[field] : undefined]));
}

/** What any of them states for this runtime alone, besides its status. */
function mergePlans(findings: Mergeable[], runtime: string): Overrides {
  const stated = findings.map(({ byRuntime }) => byRuntime[runtime]);
  const merged: Record<string, unknown> = {};
  for (const name of carriedBy("merge").filter(isPerRuntime)) {
    const first = stated.find((each) => each?.[name])?.[name];
    const items = findings.flatMap((finding) => effectiveFields(finding, runtime)[name]);
    if (first) merged[name] = FIELDS[name].merge === "items" ? [...new Set(items)] : first;
  }
  return merged;
}

export function closedAsDuplicate(config: Scales, duplicate: Mergeable, survivor: Mergeable): Partial<FindingFields> {
  const fitting = config.statuses.filter(({ state, fixed }) => state === "closed" && !fixed).map(({ name }) => name);
  const status = ["duplicate", "withdrawn", ...fitting].find((name) => fitting.includes(name));
  if (!status)
    throw new UsageError(
      "No status closes a finding without calling it fixed. Add `withdrawn` to the statuses in catalogue.yaml.",
    );

  // A status of its own on a runtime would keep it counted there.
  const overrides = Object.entries(duplicate.byRuntime).map(
    ([name, { status: _status, resolution: _resolution, ...rest }]) => [name, rest] as const,
  );
  // A reason stays only under the status that it was given for, or if it was written ahead.
  const keepsReason = [...fitting, openStatuses(config)[0]].includes(duplicate.status);
  return {
    status: fitting.includes(duplicate.status) ? duplicate.status : status,
    resolution: keepsReason ? duplicate.resolution : undefined,
    duplicateOf: survivor.id,
    byRuntime: Object.fromEntries(overrides.filter(([, rest]) => Object.keys(rest).length > 0)),
    // Runtimes that were derived from an override would go with it.
    ...(overrides.length > 0 && { runtimes: duplicate.runtimes }),
  };
}
