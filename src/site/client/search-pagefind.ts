/** The records' full text, which Pagefind holds: for phrases, and for excerpts. */
import { searchFolders } from "../text/search-parts.ts";
import { at } from "./dom.ts";

interface Answer {
  results: { data(): Promise<{ content: string; meta: { id: string } }> }[];
  /** How many of the results have each id. */
  filters: { id?: Record<string, number> };
}

interface Pagefind {
  options(options: object): Promise<void>;
  mergeIndex(folder: string): Promise<void>;
  filters(): Promise<unknown>;
  search(term: string | null, options?: object): Promise<Answer>;
}

export interface FullText {
  /** By id. */
  textsOf(ids: string[]): Promise<Map<string, string>>;
  idsHolding(phrase: string): Promise<Set<string>>;
}

/** `records` is how many the catalogue has. */
export async function loadFullText(records: Promise<number>): Promise<FullText> {
  const pagefind: Pagefind = await import(/* @vite-ignore */ at.page("pagefind/pagefind.js"));
  const [first, ...others] = searchFolders(await records).map((folder) => at.base + folder);
  await pagefind.options({ basePath: first });
  await Promise.all(others.map((folder) => pagefind.mergeIndex(folder)));
  await pagefind.filters();
  return {
    async textsOf(ids) {
      if (ids.length === 0) return new Map();
      const { results } = await pagefind.search(null, { filters: { id: { any: ids } } });
      const documents = await Promise.all(results.map((result) => result.data()));
      return new Map(documents.map(({ meta, content }) => [meta.id, content]));
    },
    async idsHolding(phrase) {
      // Pagefind drops a query's punctuation, but keeps symbols that its index lacks.
      const { filters } = await pagefind.search(`"${phrase.replace(/\p{S}/gu, "")}"`);
      return new Set(Object.entries(filters.id ?? {}).flatMap(([id, results]) => (results > 0 ? id : [])));
    },
  };
}
