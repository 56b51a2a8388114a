/** The relations that drafts state, once every id is known. */
import { resolve } from "node:path";
import { fieldsOfKind, fieldsWith, isList } from "../../../schema/fields.ts";
import { findRecord } from "../../catalogue/model/model.ts";
import { type Draft, type Link, type Run, unsure } from "./draft.ts";
import type { Identified } from "./identify.ts";
import { findEarlier } from "./match.ts";

const RELATION_LISTS = fieldsOfKind("ids").filter((field) => fieldsWith("inverse").some((each) => each === field));

/** Stand-ins for the files that only an earlier import of a folder read, so that links to them hold. */
export function findNeighbours({ catalogue }: Run, items: readonly Identified[]): Identified[] {
  const onePerRegister = new Map(items.map((item) => [item.register, item])).values();
  return [...onePerRegister].flatMap(({ draft, register }) =>
    (draft.neighbours ?? []).flatMap(({ file, id, spareId }) => {
      const earlier = findEarlier(catalogue, register.base, spareId && register.base.records[spareId] ? spareId : id);
      const standIn = { ...draft, origin: { file, line: 1 }, id, stated: {}, derived: {}, links: [], body: "" };
      return earlier.entry && earlier.record ? { ...earlier, register, draft: standIn } : [];
    }),
  );
}

/** Writes each link into the draft that states its relation. `clashes` are ids that the catalogue has for other things. */
export function resolveLinks({ catalogue, notes }: Run, items: Identified[], clashes: ReadonlySet<string>): void {
  const byId = new Map(items.map((item) => [item.id.toLowerCase(), item]));
  const byFile = new Map(items.map((item) => [resolve(item.draft.origin.file), item]));
  for (const { id: own, draft, entry } of items) {
    const { stated } = draft;
    // A relation that the source no longer states is to go.
    for (const field of RELATION_LISTS) if (entry?.[field]) stated[field] ??= [];

    for (const { field, id, file, inverse, keepAs } of draft.links ?? []) {
      const other = file ? byFile.get(resolve(file)) : byId.get(id.toLowerCase());
      const isElsewhere = !file && !clashes.has(id.toLowerCase());
      const target = other?.record ?? other ?? (isElsewhere ? findRecord(catalogue, id) : undefined);
      if (other?.draft === draft) continue;
      if (inverse && other?.draft.type === draft.type) relate(other.draft, field, own);
      else if (!inverse && target) relate(draft, field, target.id);
      else if (keepAs)
        stated.extra = { ...stated.extra, [keepAs]: [stated.extra?.[keepAs] || [], id].flat().join(", ") };
      else if (field !== "related")
        notes.push(unsure(draft.origin, `${own} has no "${field}" with ${id}, which is not imported.`));
    }
  }

  for (const { stated } of items.map(({ draft }) => draft).filter(({ links }) => links)) {
    for (const id of stated.supersedes ?? []) {
      if (stated.amends) stated.amends = stated.amends.filter((each) => each !== id);
      const replaced = byId.get(id.toLowerCase());
      if (replaced) replaced.draft.derived.status = "superseded";
    }
  }
}

function relate({ stated }: Draft, field: Link["field"], id: string): void {
  Object.assign(stated, { [field]: isList(field) ? [...new Set([stated[field] ?? [], id].flat())] : id });
}
