/** Where each record of a source was a file: links between those files lead to the records, and images come along. */
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, posix, resolve, sep } from "node:path";
import { readBody, resolveRelative } from "../../base/text/markdown.ts";
import { applySplices, type Splice } from "../../base/text/splice.ts";
import { addTo } from "../../catalogue/model/group.ts";
import { findIds } from "../../catalogue/model/ids.ts";
import { encodePath } from "../../catalogue/model/repositories.ts";
import { type Output, type Run, unsure } from "./draft.ts";
import type { Identified } from "./identify.ts";
import { pathOf } from "./records.ts";
import { IMAGE } from "./sources.ts";

/** Rewrites the drafts' bodies, and gives the images that each id needs. */
export function relinkFiles({ catalogue, notes }: Run, items: readonly Identified[]): Map<string, Output[]> {
  const files = items.filter(({ draft }) => draft.folder);
  const paths = new Map(files.map((item) => [resolve(item.draft.origin.file), pathOf(item, catalogue.config)]));
  // In a folder whose numbers were taken, "ADR-0001" means that folder's own.
  const ownIds = new Map(files.map(({ id, draft }) => [`${draft.folder} ${draft.id}`, id]));
  for (const { id, draft } of files) ownIds.delete(`${draft.folder} ${id}`);
  const images = new Map<string, Output[]>();
  const placeImage = imagePlacer(catalogue.dir);

  for (const item of files) {
    const { origin, body = "", folder } = item.draft;
    const home = posix.dirname(pathOf(item, catalogue.config));
    const { targets, prose } = readBody(body);
    const splices: Splice[] = [];
    const missing: string[] = [];
    for (const { url, from, to } of targets) {
      const target = resolveRelative(".", url);
      if (!target) continue;
      const file = resolve(dirname(origin.file), target.path);
      const isImage = !/(?:^|\/)\./.test(target.path) && isImageWithin(dirname(origin.file), file);
      const image = isImage ? placeImage(file, posix.join(home, target.path), item, url) : undefined;
      if (image && !existsSync(join(catalogue.dir, image.path)))
        addTo(images, item.id, { ...image, origin, subject: url });
      if (image?.path === posix.join(home, target.path)) continue;

      const [path, at] = [image?.path ?? paths.get(file), body.lastIndexOf(url, to - url.length)];
      if (!path || at < from) missing.push(url);
      else splices.push({ from: at, to: at + url.length, text: encodePath(posix.relative(home, path)) + target.hash });
    }
    for (const span of ownIds.size > 0 ? prose : []) {
      for (const { id, from, to } of findIds(body.slice(span.from, span.to))) {
        const text = ownIds.get(`${folder} ${id}`);
        if (text) splices.push({ from: span.from + from, to: span.from + to, text });
      }
    }
    item.draft.body = applySplices(body, splices);
    if (missing.length > 0) notes.push(unsure(origin, `It links to what is not imported: ${missing.join(", ")}.`));
  }
  return images;
}

/** An image keeps its path, unless another has that. It then gets its record's id before its name. */
function imagePlacer(dir: string) {
  const placed = new Map<string, Buffer>();
  return (file: string, path: string, { id, record }: Identified, url: string) => {
    const bytes = readFileSync(file);
    if (!placed.has(path)) placed.set(path, existsSync(join(dir, path)) ? readFileSync(join(dir, path)) : bytes);
    const isOwn = record?.body.includes(`(${url}`) || placed.get(path)?.equals(bytes);
    return { bytes, path: isOwn ? path : posix.join(posix.dirname(path), `${id}-${posix.basename(path)}`) };
  };
}

function isImageWithin(folder: string, file: string): boolean {
  if (!IMAGE.test(file) || !existsSync(file)) return false;
  return realpathSync(file).startsWith(realpathSync(folder) + sep) && statSync(file).isFile();
}
