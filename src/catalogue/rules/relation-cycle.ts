import { type Catalogue, type CatalogueRecord, findRecord } from "../model/model.ts";
import { type RelationField, statedIds } from "../model/relations.ts";
import type { Rule } from "./rule.ts";

const CHAINS = ["duplicateOf", "supersedes", "causedBy"] as const;

export const relationCycle: Rule = {
  name: "relation-cycle",
  level: "error",
  reason:
    "A reader who follows `duplicateOf`, `supersedes` or `causedBy` must arrive at a record where the trail ends.",
  bad: {
    "QU-1.md": { status: "withdrawn", duplicateOf: "QU-2" },
    "QU-2.md": { status: "withdrawn", duplicateOf: "QU-1" },
  },
  good: { "QU-1.md": { status: "withdrawn", duplicateOf: "QU-2" }, "QU-2.md": {} },
  check: (record, _catalogue, once) =>
    CHAINS.flatMap((type) => {
      const ids = once(findAllCycles)
        .get(type)
        ?.get(record)
        ?.map(({ id }) => id);
      if (!ids) return [];
      const route = ids.length > 8 ? [...ids.slice(0, 7), "…"] : ids;
      const message = `"${type}" runs in a cycle: ${[...route, record.id].join(" → ")}. Remove one of these.`;
      return { field: [type], message };
    }),
};

const findAllCycles = (catalogue: Catalogue) => new Map(CHAINS.map((type) => [type, findCycles(catalogue, type)]));

/** Each cycle once, under its first record. The walk keeps its own stack, since a chain can be thousands long. */
function findCycles(catalogue: Catalogue, type: RelationField): Map<CatalogueRecord, CatalogueRecord[]> {
  const cycles = new Map<CatalogueRecord, CatalogueRecord[]>();
  const seen = new Map<CatalogueRecord, "visiting" | "done">();
  const stack: { record: CatalogueRecord; untried: CatalogueRecord[] }[] = [];
  const enter = (record: CatalogueRecord): void => {
    seen.set(record, "visiting");
    stack.push({ record, untried: statedIds(record.fields, type).flatMap((id) => findRecord(catalogue, id) ?? []) });
  };

  for (const start of catalogue.records) {
    if (statedIds(start.fields, type).length > 0 && !seen.has(start)) enter(start);
    for (let step = stack.at(-1); step; step = stack.at(-1)) {
      const next = step.untried.pop();
      if (!next) {
        seen.set(step.record, "done");
        stack.pop();
      } else if (!seen.has(next)) enter(next);
      else if (seen.get(next) === "visiting") {
        const records = stack.map(({ record }) => record);
        cycles.set(next, records.slice(records.indexOf(next)));
      }
    }
  }
  return cycles;
}
