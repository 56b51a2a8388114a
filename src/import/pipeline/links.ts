import { resolve } from "node:path";
import { type FieldWith, fieldsWith, isList } from "../../../schema/fields.ts";
import { findRecord } from "../../catalogue/model/model.ts";
import { type Draft, type Link, type Run, unsure } from "./draft.ts";
import type { Identified } from "./identify.ts";

/** Writes each link into the draft that states its relation, now that every id is known. */
export function resolveLinks(
  { catalogue, notes }: Run,
  items: readonly Identified[],
  clashes: ReadonlySet<string>,
): void {
  const byId = new Map(items.map((item) => [item.id.toLowerCase(), item]));
  const byFile = new Map(items.map((item) => [resolve(item.draft.origin.file), item]));
  for (const { id: own, draft, entry } of items) {
    // A relation that the source no longer states is to go.
    for (const field of fieldsWith("inverse").filter(isIdList)) if (entry?.[field]) draft.stated[field] ??= [];

    for (const link of draft.links ?? []) {
      const other = link.file ? byFile.get(resolve(link.file)) : byId.get(link.id.toLowerCase());
      const isElsewhere = !link.file && !clashes.has(link.id.toLowerCase());
      const id = other?.id ?? (isElsewhere ? findRecord(catalogue, link.id)?.id : undefined);
      if (other?.draft === draft) continue;
      if (link.inverse && other?.draft.type === draft.type) relate(other.draft, link.field, own);
      else if (!link.inverse && id) relate(draft, link.field, id);
      else if (link.keepAs) keep(draft, link.keepAs, link.id);
      else if (link.field !== "related")
        notes.push(unsure(draft.origin, `${own} has no "${link.field}" with ${link.id}, which is not imported.`));
    }
  }

  for (const { stated } of items.map(({ draft }) => draft).filter(({ links }) => links)) {
    const replaced = stated.supersedes ?? [];
    if (stated.amends && replaced.length > 0) stated.amends = stated.amends.filter((id) => !replaced.includes(id));
    for (const { draft } of replaced.flatMap((id) => byId.get(id.toLowerCase()) ?? []))
      draft.derived.status = "superseded";
  }
}

function isIdList(field: Link["field"]): field is Link["field"] & FieldWith<{ kind: "ids" }> {
  return isList(field);
}

function relate({ stated }: Draft, field: Link["field"], id: string): void {
  if (!isIdList(field)) stated[field] = id;
  else stated[field] = [...new Set([...(stated[field] ?? []), id])];
}

function keep({ stated }: Draft, key: string, id: string): void {
  stated.extra = { ...stated.extra, [key]: [stated.extra?.[key], id].filter(Boolean).join(", ") };
}
