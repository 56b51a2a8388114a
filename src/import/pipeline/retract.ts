/** Takes back the records that a wrong reading made, once the user has said what the findings are. */
import { isDeepStrictEqual } from "node:util";
import { type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { type Snapshot, shorten, snapshotOf } from "../../catalogue/snapshot.ts";
import { type Bases, sourceOf } from "./base.ts";
import { type Draft, fieldsOf, type Reading, type Run, unsure } from "./draft.ts";
import { readAll } from "./read.ts";

/** Gives the records to remove, and takes them out of their bases. `drafts` are what is read now. */
export function retract(run: Run, bases: Bases, paths: string[], drafts: Draft[]): CatalogueRecord[] {
  const { catalogue, notes } = run;
  const { unit, excludeSection, includeSection, type, ...options } = run.options;
  if (
    !options.update ||
    bases.size === 0 ||
    ![unit, excludeSection, includeSection, type].some((answer) => answer?.length)
  )
    return [];
  const placeOf = ({ origin, type }: Draft): string => `${origin.file}:${origin.line} ${type}`;
  const staying = new Set(drafts.map(placeOf));
  let before: Reading[];
  try {
    before = readAll(paths, { catalogue, options }, bases);
  } catch {
    // Without the answers the source can't be read, so no record came from that reading.
    return [];
  }

  const removed: CatalogueRecord[] = [];
  for (const draft of before.flatMap(({ drafts }) => drafts).filter((draft) => !staying.has(placeOf(draft)))) {
    const records = bases.get(sourceOf(draft, catalogue.dir))?.records ?? {};
    const title = shorten("title", fieldsOf(draft).title);
    const id = Object.keys(records).find((id) => records[id]?.title === title && (draft.id ?? id) === id) ?? "";
    const record = findRecord(catalogue, id);
    if (record && isUntouched(record, { ...snapshotOf(draft.defaults), ...records[id] })) {
      delete records[id];
      removed.push(record);
    } else if (record)
      notes.push(
        unsure(draft.origin, `${id} is no longer read from here. It stays, since it was edited or is referred to.`),
      );
  }
  return removed;
}

/** It has only what the import gave it, and no record refers to it. */
function isUntouched({ fields, body, backlinks }: CatalogueRecord, imported: Snapshot): boolean {
  const isAsImported = ([key, value]: [string, unknown]): boolean =>
    ["id", "type", "needsReview"].includes(key) || value === "[]" || isDeepStrictEqual(value, imported[key]);
  return backlinks.length === 0 && Object.entries(snapshotOf(fields, body)).every(isAsImported);
}
