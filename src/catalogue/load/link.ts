/** Joins parsed records into one catalogue: areas, runtimes, links and both sides of each relation. */

import type { Config } from "../../../schema/config.ts";
import { FIELDS } from "../../../schema/fields.ts";
import { compareIds, sortNaturally } from "../model/ids.ts";
import {
  type Catalogue,
  type CatalogueRecord,
  findLinkedRecord,
  findRecord,
  type ParsedRecord,
  type Runtime,
} from "../model/model.ts";
import { placeFinding } from "../model/placement.ts";
import { type Relation, statedRelations } from "../model/relations.ts";
import { listRuntimes } from "../model/runtimes.ts";

type Linked = Pick<Catalogue, "runtimes" | "areas" | "records" | "findings" | "decisions" | "index">;

export function linkRecords(config: Config, parsed: readonly ParsedRecord[]): Linked {
  const runtimes = listRuntimes(
    config,
    parsed.map(({ fields }) => fields),
  );
  const records = sortNaturally(parsed, ({ fields }) => fields.id).map((record) => expand(config, runtimes, record));
  const findings = records.filter((record) => record.type === "finding");
  const decisions = records.filter((record) => record.type === "decision");

  const index = new Map<string, CatalogueRecord>();
  for (const record of records.toReversed()) for (const alias of record.aliases) index.set(alias.toLowerCase(), record);
  for (const record of records.toReversed()) index.set(record.id.toLowerCase(), record);
  connect(records, index);

  const used = new Set(findings.map(({ area }) => area));
  const areas = new Map(Object.entries(config.areas).filter(([prefix]) => used.has(prefix)));
  for (const prefix of used) if (!areas.has(prefix)) areas.set(prefix, prefix);
  return { runtimes, areas, records, findings, decisions, index };
}

function expand(config: Config, runtimes: Runtime[], parsed: ParsedRecord): CatalogueRecord {
  const { fields, evidence } = parsed;
  // Where catalogue.yaml names no runtimes, the parser could not know them.
  const placement = !config.runtimes && fields.type === "finding" && placeFinding(config, runtimes, fields, evidence);
  // `Object.assign` would give an object whose every property V8 looks up by its name.
  return { ...fields, ...parsed, ...placement, relations: [], links: [], backlinks: [] } as CatalogueRecord;
}

/** Fills in both ends of each relation and link. */
function connect(records: CatalogueRecord[], index: Catalogue["index"]): void {
  const byPath = new Map(records.map((record) => [record.source.path, record]));
  const known = new Set<string>();
  const relate = (record: CatalogueRecord, relation: Relation): void => {
    const key = `${record.id} ${relation.type} ${relation.id}`;
    if (!known.has(key)) record.relations.push(relation);
    known.add(key);
  };

  for (const record of records) {
    const targets = new Set(record.mentions.ids.map(({ id }) => findRecord({ index }, id)));
    for (const { path } of record.mentions.paths) targets.add(byPath.get(path) ?? findLinkedRecord({ index }, path));
    for (const { type, id } of statedRelations(record.fields)) {
      const target = findRecord({ index }, id);
      if (!target || target === record) continue;
      targets.add(target);
      relate(record, { type, id: target.id });
      relate(target, { type: FIELDS[type].inverse, id: record.id });
    }
    for (const target of targets) {
      if (!target || target === record) continue;
      record.links.push(target.id);
      target.backlinks.push(record.id);
    }
    record.links.sort(compareIds);
  }
}
