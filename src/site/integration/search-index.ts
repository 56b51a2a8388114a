import * as pagefind from "pagefind";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { searchableFields } from "../../catalogue/query/table.ts";
import { withoutBackticks } from "../../text/plain-text.ts";
import type { Site } from "../site.ts";
import { END_OF_TEXT } from "../text/excerpt.ts";
import { readingOf } from "../text/summary.ts";

/** Indexes the records, not their pages, so that it can run while Astro renders, and no backlink's title matches. */
async function indexRecords({ catalogue }: Site): Promise<pagefind.PagefindIndex> {
  const { index } = succeeded(await pagefind.createIndex({ forceLanguage: "en" }));
  if (!index) throw new Error("Pagefind made no index.");
  const documents =
    catalogue.records.length > 0
      ? catalogue.records.map(documentOf)
      : [{ url: "/", content: "Findings", language: "en" }];
  for (const added of await Promise.all(documents.map((document) => index.addCustomRecord(document)))) succeeded(added);
  return index;
}

export const SEARCH_FOLDER = "pagefind/";

/** By path under the site's base. */
export type SearchFiles = Map<string, () => Uint8Array>;

export const stopIndexer: () => Promise<unknown> = pagefind.close;

/** In memory, since Pagefind panics when a write of its own fails. */
export async function searchIndexFiles(site: Site): Promise<SearchFiles> {
  const index = await indexRecords(site);
  const { files } = succeeded(await index.getFiles());
  await index.deleteIndex();
  return new Map(files.map(({ path, content }) => [SEARCH_FOLDER + path, () => content]));
}

function documentOf(record: CatalogueRecord): pagefind.CustomRecord {
  const { id, title, status, body } = record;
  const severity = record.type === "finding" ? record.severity : "";
  const text = `${readingOf(body)} ${withoutBackticks(searchableFields(record))}`;
  // Pagefind knows a path whole and by its smallest pieces, where people remember the file's name.
  const fileNames = new Set(text.match(/(?<![\w.-])[\w-]+(?:\.[\w-]+)+(?=:\d)|(?<=\/)[\w-]+(?:\.[\w-]+)+/g));
  return {
    url: `/${id}/`,
    language: "en",
    content: [withoutBackticks(title), text, END_OF_TEXT, ...fileNames].join(" "),
    meta: { id, title, severity, status },
    filters: { status: [status], severity: severity ? [severity] : [] },
  };
}

function succeeded<Response extends { errors: string[] }>(response: Response): Response {
  if (response.errors.length > 0)
    throw Object.assign(new Error(`Pagefind failed: ${response.errors.join(" ")}`), { syscall: "pagefind" });
  return response;
}
