/**
 * The files of the site that need no rendering. `build` writes this list and `dev` serves it. They are no routes,
 * because there are three or more for each record and a route costs far more than a write.
 */
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { readAttachment } from "../data/attachments.ts";
import type { Site } from "../site.ts";
import { escapeHtml } from "../text/html.ts";
import type { Assets } from "./assets.ts";
import type { SiteFile } from "./site-file.ts";
import { statusBadge } from "./status-badge.ts";

/** All that is published. `dev` replaces its parts as they change. */
export interface Content {
  site: Site;
  assets: Assets;
  /** Only in `dev`: what a page must send to save a meeting. */
  saveToken?: string;
}

/** A record's id and aliases, as they are and in lower case. */
function foldersOf({ id, aliases }: CatalogueRecord): Set<string> {
  return new Set([id, ...aliases].flatMap((name) => [name, name.toLowerCase()]));
}

export function* filesOf({ site, assets }: Content): Generator<SiteFile> {
  yield* assets.files;
  for (const { file, address } of site.attachments.values()) yield [address, () => readAttachment(file)];
  yield* recordFiles(site);
}

/** The badges, and the redirects from lower case. */
export function* recordFiles(site: Site): Generator<SiteFile> {
  for (const record of site.catalogue.records) {
    const names = [record.id, ...record.aliases];
    // An image can't be redirected, so each name gets a copy.
    for (const name of foldersOf(record)) {
      yield [`${name}/badge.svg`, () => statusBadge(site, record)];
      if (!names.includes(name)) yield [`${name}/index.html`, () => redirectPage(site, record)];
    }
  }
}

/** What is there already stays: a file of the host's public folder, or a page on a file system that ignores case. */
export function writeFiles(files: SiteFile[], out: string): void {
  for (const folder of new Set(files.map(([path]) => dirname(path)))) mkdirSync(join(out, folder), { recursive: true });
  for (const [path, read] of files) if (!existsSync(join(out, path))) writeFileSync(join(out, path), read());
}

/** A chat's preview follows no redirect, so this page has the tags too. */
function redirectPage({ at, previewOf }: Site, record: CatalogueRecord): string {
  const to = at.record(record.id);
  const { title, description } = previewOf(record);
  return [
    `<!doctype html><html lang="en"><meta charset="utf-8"><title>${record.id}</title><meta name="robots" content="noindex">`,
    `<meta property="og:title" content="${escapeHtml(title)}"><meta property="og:description" content="${escapeHtml(description)}">`,
    `<link rel="icon" href="${at.page("icon.svg")}"><script src="${at.page("redirect.js")}" data-to="${to}"></script>`,
    `<meta http-equiv="refresh" content="0;url=${to}"><body data-pagefind-ignore="all"><a href="${to}">${record.id}</a></html>`,
  ].join("");
}
