import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import * as pagefind from "pagefind";
import { digest } from "../../base/cache/cache.ts";
import { type CacheFolder, readEntry, writeEntry } from "../../base/cache/folder.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { SEARCH_FOLDER, searchFolders } from "../text/search-parts.ts";
import { documentOf, type Searchable, searchableOf } from "./search-document.ts";
import type { SiteFile } from "./site-file.ts";

/** The first part's engine searches them all. */
const ENGINE = /\.js$|^wasm\./;
/** Pagefind's own dialogs, and its engine for other languages. */
const UNUSED = /^pagefind-(?:.*ui|highlight)\.|^wasm\.unknown\./;

/** A result's excerpt comes with those of a few other records, which spares the build most of Pagefind's files. */
const RECORDS_IN_A_FILE = 8;

export async function searchIndexFiles(catalogue: Catalogue): Promise<SiteFile[]> {
  const parts = searchFolders(catalogue.records.length).map((folder) => ({ folder, records: [] as Searchable[] }));
  // By a hash of the id, so that a word is about as rare in each part, and their scores can be compared.
  for (const record of catalogue.records) parts[crc32(record.id) % parts.length]?.records.push(searchableOf(record));

  const files: SiteFile[][] = [];
  for (const [index, { folder, records }] of parts.entries()) {
    const made = await keptIndex(catalogue.cache?.folder, `search-${index}`, records);
    const needed = made.filter(({ path }) => folder === SEARCH_FOLDER || !ENGINE.test(path));
    files.push(needed.map(({ path, content }) => [folder + path, () => content]));
  }
  return files.flat();
}

/** Starts the index of a build, which Pagefind makes in a process of its own while the pages render. */
export function startSearchIndex(catalogue: Catalogue): Promise<SiteFile[]> {
  const files = searchIndexFiles(catalogue).finally(pagefind.close);
  // A failure is met at the end, where the index is awaited.
  files.catch(() => {});
  return files;
}

async function keptIndex(folder: CacheFolder | undefined, name: string, records: Searchable[]) {
  if (!folder) return makeIndex(records);
  const inputs = digest(JSON.stringify(records));
  const kept = readEntry(folder, name, inputs);
  if (kept) return deserialize(kept) as pagefind.IndexFile[];
  const files = await makeIndex(records);
  writeEntry(folder, name, inputs, serialize(files));
  return files;
}

/** In memory, since Pagefind panics when a write of its own fails. */
async function makeIndex(records: Searchable[]): Promise<pagefind.IndexFile[]> {
  const maxFragments = Math.ceil(records.length / RECORDS_IN_A_FILE) || 1;
  const { index } = succeeded(await pagefind.createIndex({ forceLanguage: "en", maxFragments }));
  if (!index) throw new Error("Pagefind made no index.");
  const documents = records.length > 0 ? records.map(documentOf) : [{ url: "/", content: "Findings", language: "en" }];
  for (const added of await Promise.all(documents.map((document) => index.addCustomRecord(document)))) succeeded(added);
  const { files } = succeeded(await index.getFiles());
  await index.deleteIndex();
  return files.filter(({ path }) => !UNUSED.test(path));
}

function succeeded<Response extends { errors: string[] }>(response: Response): Response {
  if (response.errors.length > 0)
    throw Object.assign(new Error(`Pagefind failed: ${response.errors.join(" ")}`), { syscall: "pagefind" });
  return response;
}
