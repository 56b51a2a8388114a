/** The words of one catalogue, for completion. It is loaded only once they are asked for. */
import { DECISION_FIELDS, FIELDS, findField } from "../../../schema/fields.ts";
import { settableFields } from "../../authoring/edit/validate-edits.ts";
import { knownAreas } from "../../authoring/ids/next-id.ts";
import { readTable } from "../../catalogue/history/read-table.ts";
import { assembleCatalogue, loadCatalogue } from "../../catalogue/load/load.ts";
import { isFolder } from "../../catalogue/load/read-files.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { FACETS, isFacet, NONE } from "../../catalogue/query/filter.ts";

export interface Candidate {
  value: string;
  description?: string;
}

export type Values = ReturnType<typeof valuesIn>;

export function valuesIn(dir: string) {
  let loaded: Catalogue | undefined;
  const catalogue = (): Catalogue => {
    loaded ??= (isFolder(dir) ? loadCatalogue(dir) : assembleCatalogue(dir, [])).catalogue;
    return loaded;
  };
  const isDecision = (id = ""): boolean => findRecord(catalogue(), id)?.type === "decision";
  const ids = (): Candidate[] => catalogue().records.map(({ id, title }) => ({ value: id, description: title }));

  const ofFacet = (facet: string): Candidate[] => {
    if (!isFacet(facet)) return [];
    const { options, unused } = readTable(catalogue(), {});
    const used = (options[facet] ?? []).filter(({ value }) => value !== NONE);
    const others = (unused?.[facet] ?? []).filter((name) => !used.some(({ value }) => value === name));
    return [
      ...used.map(({ value, label }) => ({ value, description: label === value ? undefined : label })),
      ...others.map((value) => ({ value })),
    ];
  };

  return {
    ids,
    ofFacet,
    facets: (): Candidate[] => FACETS.map((value) => ({ value })),
    views: (): Candidate[] => Object.keys(catalogue().config.views).map((value) => ({ value })),
    areas: (): Candidate[] =>
      knownAreas(catalogue()).map((value) => ({ value, description: catalogue().config.areas[value] })),

    /** Those of the record with this id, or else of a finding. */
    fields(id?: string): Candidate[] {
      const entries = isDecision(id) ? { ...FIELDS, ...DECISION_FIELDS } : FIELDS;
      const names = settableFields(isDecision(id) ? "decision" : "finding");
      return names.map((name) => ({ value: `${name}=`, description: entries[name].description }));
    },
    ofField(field: string, id?: string): Candidate[] {
      if (findField(field)?.inverse) return ids();
      if (field === "status" && isDecision(id))
        return catalogue().config.decisionStatuses.map(({ name }) => ({ value: name }));
      return ofFacet(findField(field)?.facet ?? field);
    },
  };
}
