/** What drafts say of each other, once every id is known: their relations, and the links between their files. */
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, posix, resolve, sep } from "node:path";
import { fieldsOfKind, fieldsWith, isList } from "../../../schema/fields.ts";
import { readBody, resolveRelative } from "../../base/text/markdown.ts";
import { applySplices, type Splice } from "../../base/text/splice.ts";
import { findIds } from "../../catalogue/model/ids.ts";
import { findRecord } from "../../catalogue/model/model.ts";
import { encodePath } from "../../catalogue/model/repositories.ts";
import { type Draft, type Link, type Output, type Run, unsure } from "./draft.ts";
import type { Identified } from "./identify.ts";
import { pathOf } from "./records.ts";
import { IMAGE } from "./sources.ts";

const RELATION_LISTS = fieldsOfKind("ids").filter((field) => fieldsWith("inverse").some((each) => each === field));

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
      const target = other ?? (file || clashes.has(id.toLowerCase()) ? undefined : findRecord(catalogue, id));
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

/** Where each record was a file, links between the files lead to the records. Gives the images that each id needs. */
export function relinkFiles({ catalogue, notes }: Run, items: readonly Identified[]): Map<string, Output[]> {
  const files = items.filter(({ draft }) => draft.folder);
  const paths = new Map(files.map((item) => [resolve(item.draft.origin.file), pathOf(item, catalogue.config)]));
  // In a folder whose numbers were taken, "ADR-0001" means that folder's own.
  const ownIds = new Map(files.map(({ id, draft }) => [`${draft.folder} ${draft.id}`, id]));
  for (const { id, draft } of files) ownIds.delete(`${draft.folder} ${id}`);

  return new Map(
    files.map((item) => {
      const { origin, body = "", folder } = item.draft;
      const home = posix.dirname(pathOf(item, catalogue.config));
      const { targets, prose } = readBody(body);
      const [splices, images, missing]: [Splice[], Output[], string[]] = [[], [], []];
      for (const { url, from, to } of targets) {
        const target = resolveRelative(".", url);
        if (!target) continue;
        const file = resolve(dirname(origin.file), target.path);
        const [record, at] = [paths.get(file), body.lastIndexOf(url, to - url.length)];
        const path = posix.join(home, target.path);
        if (record && at >= from)
          splices.push({ from: at, to: at + url.length, text: encodePath(posix.relative(home, record)) + target.hash });
        else if (/(?:^|\/)\./.test(target.path) || !isImageWithin(dirname(origin.file), file)) missing.push(url);
        else if (!existsSync(join(catalogue.dir, path)))
          images.push({ path, bytes: readFileSync(file), origin, subject: url });
      }
      for (const span of ownIds.size > 0 ? prose : []) {
        for (const { id, from, to } of findIds(body.slice(span.from, span.to))) {
          const text = ownIds.get(`${folder} ${id}`);
          if (text) splices.push({ from: span.from + from, to: span.from + to, text });
        }
      }
      item.draft.body = applySplices(body, splices);
      if (missing.length > 0) notes.push(unsure(origin, `It links to what is not imported: ${missing.join(", ")}.`));
      return [item.id, images];
    }),
  );
}

function isImageWithin(folder: string, file: string): boolean {
  if (!IMAGE.test(file) || !existsSync(file)) return false;
  return realpathSync(file).startsWith(realpathSync(folder) + sep) && statSync(file).isFile();
}
