/** Files of the site that need no rendering. */
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { SearchFiles } from "../search-index.ts";
import type { Site } from "../site.ts";
import { BADGE_FILE, statusBadge } from "../status-badge.ts";

export function copyAttachments({ attachments }: Site, out: string): void {
  for (const { file, address } of attachments.values()) {
    mkdirSync(dirname(join(out, address)), { recursive: true });
    copyFileSync(file, join(out, address));
  }
}

/** `/rm-10/` and each alias lead to the record. A file system that ignores case has the first already. */
export function writeRedirects({ catalogue, at }: Site, out: string): void {
  for (const { id, aliases } of catalogue.records) {
    const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>${id}</title><meta name="robots" content="noindex"><link rel="icon" href="${at.page("icon.svg")}"><script src="${at.page("redirect.js")}" data-to="${at.record(id)}"></script><meta http-equiv="refresh" content="0;url=${at.record(id)}"><a href="${at.record(id)}">${id}</a></html>`;
    for (const name of [id, ...aliases].flatMap((each) => [each, each.toLowerCase()])) {
      if (existsSync(join(out, name))) continue;
      mkdirSync(join(out, name));
      writeFileSync(join(out, name, "index.html"), page);
    }
  }
}

/** An image can't be redirected, so each alias gets a copy. The folders come from the pages and the redirects. */
export function writeBadges(site: Site, out: string): void {
  for (const record of site.catalogue.records) {
    const badge = statusBadge(site, record);
    for (const name of [record.id, ...record.aliases]) writeFileSync(join(out, name, BADGE_FILE), badge);
  }
}

export function writeSearchIndex(files: SearchFiles, out: string): void {
  for (const folder of new Set([...files.keys()].map(dirname)))
    mkdirSync(join(out, "pagefind", folder), { recursive: true });
  for (const [path, content] of files) writeFileSync(join(out, "pagefind", path), content);
}
