/** The status of merged findings: open on each runtime where any of them is. */
import { carriedBy, FIELDS, goesWithStatus, isPerRuntime, RUNTIME_FIELDS } from "../../schema/fields.ts";
import type { FindingFields } from "../../schema/record.ts";
import { isSameData } from "../base/yaml/diff.ts";
import type { Catalogue, Finding } from "../catalogue/model/model.ts";
import { runtimeNames } from "../catalogue/model/runtimes.ts";
import { type EffectiveFields, effectiveFields, isFixed, isOpen, isOpenAnywhere } from "../catalogue/model/status.ts";

type Statuses = Pick<FindingFields, "status" | "resolution" | "byRuntime">;
type Overrides = FindingFields["byRuntime"][string];

/** `reached` are the runtimes that the survivor will have. */
export function mergeStatuses(
  { config, runtimes }: Catalogue,
  survivor: Finding,
  duplicates: Finding[],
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
  const fields = RUNTIME_FIELDS.filter(goesWithStatus).filter((field) => !isSameData(wanted[field], inForce[field]));
  return Object.fromEntries(fields.map((field) => [field, isSameData(wanted[field], []) ? undefined : wanted[field]]));
}

/** What any of them states for this runtime alone, besides its status. */
function mergePlans(findings: Finding[], runtime: string): Overrides {
  const stated = findings.map(({ byRuntime }) => byRuntime[runtime]);
  const merged: Record<string, unknown> = {};
  for (const name of carriedBy("merge").filter(isPerRuntime)) {
    const first = stated.find((each) => each?.[name])?.[name];
    const items = findings.flatMap((finding) => effectiveFields(finding, runtime)[name]);
    if (first) merged[name] = FIELDS[name].merge === "items" ? [...new Set(items)] : first;
  }
  return merged;
}
