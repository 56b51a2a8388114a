/** A record's badges and redirects. They are no routes, because each record has three or more, and Astro's are slow. */
import type { Catalogue, CatalogueRecord } from "../../catalogue/model/model.ts";
import { linkPreview } from "../data/entries.ts";
import type { Site } from "../site.ts";
import { escapeHtml } from "../text/html.ts";
import { statusBadge } from "./status-badge.ts";

export interface RecordFile {
  path: string;
  record: CatalogueRecord;
  /** It lies under an id or an alias that is not written so. */
  isLowerCased: boolean;
  make(site: Site, record: CatalogueRecord): string;
}

export function* recordFiles({ records }: Catalogue): Generator<RecordFile> {
  for (const record of records) {
    const names = [record.id, ...record.aliases];
    for (const name of new Set(names.flatMap((each) => [each, each.toLowerCase()]))) {
      const isLowerCased = !names.includes(name);
      // An image can't be redirected, so each name gets a copy.
      yield { path: `${name}/badge.svg`, record, isLowerCased, make: statusBadge };
      if (isLowerCased) yield { path: `${name}/index.html`, record, isLowerCased, make: redirectPage };
    }
  }
}

/** A chat's preview follows no redirect, so this page has the tags too. */
function redirectPage({ at, catalogue }: Site, record: CatalogueRecord): string {
  const to = at.record(record.id);
  const { title, description } = linkPreview(catalogue, record);
  return [
    `<!doctype html><html lang="en"><meta charset="utf-8"><title>${record.id}</title><meta name="robots" content="noindex">`,
    `<meta property="og:title" content="${escapeHtml(title)}"><meta property="og:description" content="${escapeHtml(description)}">`,
    `<link rel="icon" href="${at.page("icon.svg")}"><script src="${at.page("redirect.js")}" data-to="${to}"></script>`,
    `<meta http-equiv="refresh" content="0;url=${to}"><body data-pagefind-ignore="all"><a href="${to}">${record.id}</a></html>`,
  ].join("");
}
