import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { type Draft, type Link, type Note, unsure } from "./draft.ts";

/** Writes each link into the draft that states its relation, now that every id is known. */
export function resolveLinks(catalogue: Catalogue, drafts: readonly Draft[]): Note[] {
  const byId = new Map(drafts.map((draft) => [draft.id.toLowerCase(), draft]));
  const notes: Note[] = [];
  for (const draft of drafts) {
    for (const link of draft.links ?? []) {
      const other = byId.get(link.id.toLowerCase());
      const id = other?.id ?? findRecord(catalogue, link.id)?.id;
      if (other === draft) continue;
      if (link.inverse && other?.type === draft.type) relate(other, link.field, draft.id);
      else if (!link.inverse && id) relate(draft, link.field, id);
      else if (link.keepAs) keep(draft, link.keepAs, link.id);
      else if (link.field !== "related")
        notes.push(unsure(draft.origin, `${draft.id} has no "${link.field}" with ${link.id}, which is not imported.`));
    }
  }

  for (const { stated } of drafts.filter(({ links }) => links)) {
    const replaced = stated.supersedes ?? [];
    if (stated.amends && replaced.length > 0) stated.amends = stated.amends.filter((id) => !replaced.includes(id));
    for (const other of replaced.flatMap((id) => byId.get(id.toLowerCase()) ?? [])) other.assumed.status = "superseded";
  }
  return notes;
}

function relate({ stated }: Draft, field: Link["field"], id: string): void {
  if (field === "duplicateOf" || field === "splitFrom") stated[field] = id;
  else stated[field] = [...new Set([...(stated[field] ?? []), id])];
}

function keep({ stated }: Draft, key: string, id: string): void {
  stated.extra = { ...stated.extra, [key]: [stated.extra?.[key], id].filter(Boolean).join(", ") };
}
