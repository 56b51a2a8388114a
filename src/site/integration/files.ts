/** The files of the site that no route makes. */
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readAttachment } from "../data/attachments.ts";
import type { Site } from "../site.ts";
import type { Assets } from "./assets.ts";
import { recordFiles } from "./record-files.ts";
import type { SiteFile } from "./site-file.ts";

/** All that is published. `dev` replaces its parts as they change. */
export interface Content {
  site: Site;
  assets: Assets;
  /** Only in `dev`: what a page must send to save a meeting. */
  saveToken?: string;
}

export function* copiedFiles({ site, assets }: Content): Generator<SiteFile> {
  yield* assets.files;
  for (const { file, address } of site.attachments.values()) yield [address, () => readAttachment(file)];
}

export function* filesOf(content: Content): Generator<SiteFile> {
  yield* copiedFiles(content);
  for (const { path, record, make } of recordFiles(content.site.catalogue))
    yield [path, () => make(content.site, record)];
}

/** What is there already stays: a file of the host's public folder, or a page on a file system that ignores case. */
export function writeFiles(files: SiteFile[], out: string): void {
  for (const folder of new Set(files.map(([path]) => dirname(path)))) mkdirSync(join(out, folder), { recursive: true });
  for (const [path, read] of files) if (!existsSync(join(out, path))) writeFileSync(join(out, path), read());
}
