/** Takes back the records that a wrong reading made, once the user has said what the findings are. */
import { isDeepStrictEqual } from "node:util";
import { type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { type Snapshot, shorten, snapshotOf } from "../../catalogue/snapshot.ts";
import type { FileChange } from "../../catalogue/write/write.ts";
import { readBases, sourceOf, writeBase } from "./base.ts";
import { type Context, type Draft, fieldsOf, type Note, unsure } from "./draft.ts";
import { readAll } from "./read.ts";

export interface Retraction {
  changes: FileChange[];
  removed: string[];
  notes: Note[];
}

export async function planRetraction(paths: readonly string[], { catalogue, options }: Context): Promise<Retraction> {
  const retraction: Retraction = { changes: [], removed: [], notes: [] };
  const bases = readBases(catalogue.dir);
  const { unit, excludeSection, includeSection, ...others } = options;
  if (!options.update || bases.size === 0 || !(unit?.length || excludeSection?.length)) return retraction;

  const read = async (given: Context["options"]): Promise<Draft[]> =>
    (await readAll(paths, { catalogue, options: given })).flatMap(({ drafts }) => drafts);
  const placeOf = ({ origin }: Draft): string => `${origin.file}:${origin.line}`;
  const staying = new Set((await read(options)).map(placeOf));
  const leaving = (await read(others).catch(() => [])).filter((draft) => !staying.has(placeOf(draft)));

  const changed = new Set<string>();
  for (const draft of leaving) {
    const base = bases.get(sourceOf(draft, catalogue.dir));
    const title = shorten("title", fieldsOf(draft).title);
    const [id = "", entry] =
      Object.entries(base?.records ?? {}).find(([id, each]) => each.title === title && (draft.id ?? id) === id) ?? [];
    const record = findRecord(catalogue, id);
    if (!base || !entry || !record) continue;
    if (isUntouched(record, entry, draft)) {
      delete base.records[id];
      changed.add(base.source);
      retraction.removed.push(id);
      retraction.changes.push({ path: record.source.path });
    } else
      retraction.notes.push(
        unsure(draft.origin, `${id} is no longer read from here. It stays, since it was edited or is referred to.`),
      );
  }
  for (const base of bases.values())
    if (changed.has(base.source))
      retraction.changes.push(...writeBase(base, base.path, readBases(catalogue.dir).get(base.source)));
  return retraction;
}

/** It has only what the import gave it, and no record refers to it. */
function isUntouched(record: CatalogueRecord, entry: Snapshot, { defaults }: Draft): boolean {
  const imported = { ...snapshotOf(defaults), ...entry };
  const isAsImported = ([key, value]: [string, unknown]): boolean =>
    ["id", "type", "needsReview"].includes(key) || value === "[]" || isDeepStrictEqual(value, imported[key]);
  return record.backlinks.length === 0 && Object.entries(snapshotOf(record.fields, record.body)).every(isAsImported);
}
