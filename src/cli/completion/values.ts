/** The words of one catalogue, for completion. It is loaded only once they are asked for. */
import { decisionSchema, findingSchema } from "../../../schema/record.ts";
import { knownAreas } from "../../authoring/next-id.ts";
import { assembleCatalogue, loadCatalogue } from "../../catalogue/load/load.ts";
import { isFolder } from "../../catalogue/load/read-files.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { INVERSES } from "../../catalogue/model/relations.ts";
import { FACETS, isFacet, NONE } from "../../catalogue/query/filter.ts";
import { tabulate } from "../../catalogue/query/table.ts";

export interface Candidate {
  value: string;
  description?: string;
}

export type Values = ReturnType<typeof valuesIn>;

const NOT_SET = ["id", "type", "byRuntime", "extra"];
const FACET_OF_FIELD: Record<string, string> = { runtimes: "runtime", tags: "tag" };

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
    const { options, unused } = tabulate(catalogue());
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
      const { shape } = (isDecision(id) ? decisionSchema : findingSchema)().out;
      return Object.entries(shape)
        .filter(([name]) => !NOT_SET.includes(name))
        .map(([name, { description }]) => ({ value: `${name}=`, description }));
    },
    ofField(field: string, id?: string): Candidate[] {
      if (Object.hasOwn(INVERSES, field)) return ids();
      if (field === "status" && isDecision(id))
        return catalogue().config.decisionStatuses.map(({ name }) => ({ value: name }));
      return ofFacet(FACET_OF_FIELD[field] ?? field);
    },
  };
}
