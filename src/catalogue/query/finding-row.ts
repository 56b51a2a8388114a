import { isMapping } from "../../../schema/values.ts";
import type { Catalogue, Finding } from "../model/model.ts";
import { ownRuntimes, stateOn } from "../model/on-runtime.ts";
import { type EffectiveFields, effectiveFields, fixProgress, isOpen, isOpenAnywhere } from "../model/status.ts";
import { type FacetValues, NONE } from "./filter.ts";
import { mergeValues, type RuntimeValues, type TableRow } from "./rows.ts";

export function findingRow(catalogue: Catalogue, finding: Finding): TableRow {
  const own = ownRuntimes(finding, catalogue.runtimes);
  const names = catalogue.runtimes.map(({ name }) => name);
  const runtimes = [...names.filter((name) => own.includes(name)), ...(finding.inSharedCode ? [NONE] : [])];
  const row: TableRow = {
    id: finding.id,
    title: finding.title,
    values: {
      runtime: runtimes,
      severity: [finding.severity],
      ...runtimeValuesOf(catalogue, finding),
      verification: [finding.verification],
      area: [finding.area],
      provenance: orNone(finding.provenance),
      component: orNone(finding.components),
      owner: [finding.owner ?? NONE],
      tag: orNone(finding.tags),
      ...extraValues(finding.extra),
    },
    everywhere: finding.runtimes === "all" || undefined,
    derived: finding.runtimesDerived || undefined,
    progress: fixProgress(catalogue, finding),
  };
  const overridden = Object.keys(finding.byRuntime);
  if (overridden.length === 0) return row;

  const on: Record<string, RuntimeValues> = {};
  for (const name of names) {
    const state = stateOn(catalogue, finding, name);
    if (state) on[name] = runtimeValuesOf(catalogue, state.fields);
  }
  if (finding.inSharedCode) on[NONE] = runtimeValuesOf(catalogue, finding);
  const { milestone, inProgress } = mergeValues(Object.values(on));
  const state = [isOpenAnywhere(catalogue.config, finding) ? "open" : "closed"];
  return {
    ...row,
    values: { ...row.values, state, milestone, inProgress },
    on,
    statusOn: Object.fromEntries(overridden.map((name) => [name, effectiveFields(finding, name).status])),
  };
}

function runtimeValuesOf({ config }: Catalogue, { status, milestone, inProgress }: EffectiveFields): RuntimeValues {
  return {
    status: [status],
    state: [isOpen(config, status) ? "open" : "closed"],
    milestone: milestone ? [milestone] : undefined,
    inProgress: inProgress?.length ? orNone(inProgress) : undefined,
  };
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
