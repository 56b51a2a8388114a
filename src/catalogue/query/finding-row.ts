import { FIELDS, fieldsWith, isPerRuntime } from "../../../schema/fields.ts";
import { isMapping } from "../../../schema/values.ts";
import { blockerIds } from "../model/dependencies.ts";
import type { Catalogue, Finding } from "../model/model.ts";
import { ownRuntimes, stateOn } from "../model/on-runtime.ts";
import { type EffectiveFields, effectiveFields, fixProgress, isOpen, isOpenAnywhere } from "../model/status.ts";
import { type FacetValues, NONE, type Stage } from "./filter.ts";
import { mergeValues, type RuntimeValues, type TableRow } from "./rows.ts";

const OWN_FIELDS = fieldsWith("facet").filter((name) => !isPerRuntime(name));
const OVERRIDABLE_FIELDS = fieldsWith("facet").filter(isPerRuntime);

export function findingRow(catalogue: Catalogue, finding: Finding, today: string): TableRow {
  const blockers = blockerIds(catalogue, finding);
  const isDeferred = finding.deferUntil !== undefined && today < finding.deferUntil;
  const waiting = (blockers && "blocked") || (isDeferred && "deferred") || "ready";
  const own = ownRuntimes(finding, catalogue.runtimes);
  const names = catalogue.runtimes.map(({ name }) => name);
  const runtimes = [...names.filter((name) => own.includes(name)), ...(finding.inSharedCode ? [NONE] : [])];
  const row: TableRow = {
    id: finding.id,
    title: finding.title,
    values: {
      ...Object.fromEntries(OWN_FIELDS.map((name) => [FIELDS[name].facet, orNone(textsOf(finding[name]))])),
      ...runtimeValuesOf(catalogue, finding, waiting),
      runtime: runtimes,
      area: [finding.area],
      component: orNone(finding.components),
      ...extraValues(finding.extra),
    },
    everywhere: finding.runtimes === "all" || undefined,
    derived: finding.runtimesDerived || undefined,
    progress: fixProgress(catalogue, finding),
    blockers,
  };
  const overridden = Object.keys(finding.byRuntime);
  if (overridden.length === 0) return row;

  const on: Record<string, RuntimeValues> = {};
  for (const name of names) {
    const state = stateOn(catalogue, finding, name);
    if (state) on[name] = runtimeValuesOf(catalogue, state.fields, waiting);
  }
  if (finding.inSharedCode) on[NONE] = runtimeValuesOf(catalogue, finding, waiting);
  const merged = mergeValues(Object.values(on));
  const whole = stateAndStage(
    isOpenAnywhere(catalogue.config, finding),
    Boolean(merged.stage?.includes("in-progress")),
    waiting,
  );
  return {
    ...row,
    values: { ...row.values, ...merged, status: [finding.status], ...whole },
    on,
    statusOn: Object.fromEntries(overridden.map((name) => [name, effectiveFields(finding, name).status])),
  };
}

function runtimeValuesOf({ config }: Catalogue, inForce: EffectiveFields, waiting: Stage): RuntimeValues {
  const values = stateAndStage(isOpen(config, inForce.status), inForce.inProgress?.length > 0, waiting);
  for (const name of OVERRIDABLE_FIELDS)
    if (inForce[name]?.length) values[FIELDS[name].facet] = orNone(textsOf(inForce[name]));
  return values;
}

/** `waiting` is the stage of an open finding that nobody is fixing. */
function stateAndStage(isStillOpen: boolean, isInProgress: boolean, waiting: Stage): RuntimeValues {
  if (!isStillOpen) return { state: ["closed"], stage: ["closed"] };
  return { state: ["open"], stage: [isInProgress ? "in-progress" : waiting] };
}

function textsOf(value: string | string[] = []): string[] {
  return typeof value === "string" ? [value] : value;
}

export function orNone(values: string[]): string[] {
  return values.length > 0 ? [...new Set(values)] : [NONE];
}

/** Each of a team's own fields as a facet. A list is several values, and a mapping is a facet for each of its keys. */
export function extraValues(extra: Record<string, unknown> = {}): FacetValues {
  const facets: FacetValues = {};
  const add = (facet: `extra.${string}`, value: unknown): void => {
    if (Array.isArray(value)) for (const item of value) add(facet, item);
    else if (isMapping(value)) for (const [key, inner] of Object.entries(value)) add(`${facet}.${key}`, inner);
    else {
      const text = String(value ?? "")
        .replace(/\s+/g, " ")
        .trim();
      if (text) facets[facet] = orNone([...(facets[facet] ?? []), text]);
    }
  };
  for (const [field, value] of Object.entries(extra)) if (field) add(`extra.${field}`, value);
  return facets;
}
