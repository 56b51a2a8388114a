/** Where each record of a source was a file: links between those files lead to the records, and images come along. */
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, posix, resolve, sep } from "node:path";
import { readBody, resolveRelative } from "../../base/text/markdown.ts";
import { applySplices, type Splice } from "../../base/text/splice.ts";
import { findIds } from "../../catalogue/model/ids.ts";
import { encodePath } from "../../catalogue/model/repositories.ts";
import { type Output, type Run, unsure } from "./draft.ts";
import { type Identified, pathOf } from "./identify.ts";
import { IMAGE } from "./sources.ts";

/** Rewrites the drafts' bodies, and returns the images that each needs. */
export function relinkFiles(
  { catalogue: { dir, config }, notes }: Run,
  items: readonly Identified[],
): Map<Identified, Output[]> {
  const files = items.filter(({ draft }) => draft.folder);
  const paths = new Map(
    files.map((item) => [resolve(item.draft.origin.file), pathOf(item, Object.keys(config.areas))]),
  );
  const renamed = files.filter(({ id, draft }) => draft.id && draft.id !== id);
  const images = new Map<Identified, Output[]>();

  for (const item of files) {
    const { origin, body = "", folder } = item.draft;
    const home = posix.dirname(paths.get(resolve(origin.file)) ?? "");
    const { targets, prose } = readBody(body);
    const replacements: Splice[] = [];
    const missing: string[] = [];
    images.set(item, []);

    for (const { url, from, to } of targets) {
      const target = resolveRelative(".", url);
      if (!target) continue;
      const file = resolve(dirname(origin.file), target.path);
      const at = body.lastIndexOf(url, to - url.length);
      const record = paths.get(file);
      if (record && at >= from) {
        const text = encodePath(posix.relative(home, record)) + target.hash;
        replacements.push({ from: at, to: at + url.length, text });
      } else if (!/(?:^|\/)\./.test(target.path) && isImageWithin(dirname(origin.file), file)) {
        const path = posix.join(home, target.path);
        if (!existsSync(join(dir, path)))
          images.get(item)?.push({ path, bytes: readFileSync(file), origin, subject: url });
      } else missing.push(url);
    }

    // In a folder whose numbers were taken, "ADR-0001" means that folder's own.
    const neighbours = renamed.filter(({ draft }) => draft.folder === folder);
    for (const span of neighbours.length > 0 ? prose : []) {
      for (const { id, from, to } of findIds(body.slice(span.from, span.to))) {
        const text = neighbours.find(({ draft }) => draft.id === id)?.id;
        const isShared = files.some((other) => other.id === id && other.draft.folder === folder);
        if (text && !isShared) replacements.push({ from: span.from + from, to: span.from + to, text });
      }
    }

    item.draft.body = applySplices(body, replacements);
    if (missing.length > 0) notes.push(unsure(origin, `It links to what is not imported: ${missing.join(", ")}.`));
  }
  return images;
}

function isImageWithin(folder: string, file: string): boolean {
  if (!IMAGE.test(file) || !existsSync(file)) return false;
  return realpathSync(file).startsWith(realpathSync(folder) + sep) && statSync(file).isFile();
}
