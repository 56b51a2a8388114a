import * as pagefind from "pagefind";
import type { Catalogue, CatalogueRecord } from "../../catalogue/model/model.ts";
import { searchableFields } from "../../catalogue/query/table.ts";
import { foldText } from "../../text/fold-text.ts";
import { withoutBackticks } from "../../text/plain-text.ts";
import { entryOf } from "../data/entries.ts";
import type { Site } from "../site.ts";
import { END_OF_TEXT } from "../text/excerpt.ts";
import { wordsInRuns } from "../text/search-words.ts";
import { readingOf } from "../text/summary.ts";

/** Indexes the records, not their pages, so that it can run while Astro renders, and no backlink's title matches. */
async function indexRecords({ catalogue }: Site): Promise<pagefind.PagefindIndex> {
  const { index } = succeeded(await pagefind.createIndex({ forceLanguage: "en" }));
  if (!index) throw new Error("Pagefind made no index.");
  const documents =
    catalogue.records.length > 0
      ? catalogue.records.map((record) => documentOf(catalogue, record))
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

function documentOf(catalogue: Catalogue, record: CatalogueRecord): pagefind.CustomRecord {
  const { id, status, severity, aliases = [] } = entryOf(catalogue, record);
  const title = withoutBackticks(record.title);
  const text = `${readingOf(record.body)} ${withoutBackticks(searchableFields(record))}`;
  // Pagefind knows a path whole and by its smallest pieces, where people remember the file's name.
  const fileNames = new Set(text.match(/(?<![\w.-])[\w-]+(?:\.[\w-]+)+(?=:\d)|(?<=\/)[\w-]+(?:\.[\w-]+)+/g));
  return {
    url: `/${id}/`,
    language: "en",
    content: [title, text, END_OF_TEXT, id, ...aliases, ...fileNames, ...otherSpellings(`${title} ${text}`)].join(" "),
    meta: { id, title: [title, ...otherSpellings(title)].join(" ") },
    filters: { status: [status], severity: severity ? [severity] : [] },
  };
}

/** Pagefind drops accents, but not the stroke of `ø`, and it splits words only at spaces and punctuation. */
function otherSpellings(text: string): string[] {
  if (!/[^\P{L}\p{ASCII}]/u.test(text)) return [];
  const foreign = text.split(/\s+/).filter((word) => /[^\P{sc=Latn}\p{ASCII}]/u.test(word.normalize("NFD")));
  return [...new Set(foreign.map(foldText)), ...wordsInRuns(text)];
}

function succeeded<Response extends { errors: string[] }>(response: Response): Response {
  if (response.errors.length > 0)
    throw Object.assign(new Error(`Pagefind failed: ${response.errors.join(" ")}`), { syscall: "pagefind" });
  return response;
}
