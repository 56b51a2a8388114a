/** What search shows for a query: records by id, then files by name, then records by their words. */
import { count } from "../../../schema/wording.ts";
import type { WordIndex } from "../../catalogue/search/match-term.ts";
import { rankRecords } from "../../catalogue/search/rank.ts";
import { phraseIn } from "../../catalogue/search/words.ts";
import { excerptHtml } from "../text/excerpt.ts";
import { escapeHtml } from "../text/html.ts";
import { type Entry, recordLineHtml } from "../text/record-line.ts";
import { type Directory, entriesStartingWith, exactEntry } from "./directory.ts";
import { at, fetchData, memoize } from "./dom.ts";
import { type FullText, loadFullText } from "./search-pagefind.ts";

/** Each file that has a page, with the number of findings there. The most cited come first. */
export type FileCounts = [path: string, findings: number][];

export type SearchFilters = [field: string, value: string][];

export interface Results {
  /** A link for each result, as HTML. */
  links?: string[];
  hasMore?: boolean;
  summary: string;
  /** The query is an id that no record has, so none of these is what was asked for. */
  isUnknownId?: boolean;
}

interface SearchData {
  directory: Directory;
  files: FileCounts;
  words: WordIndex;
  text: FullText;
}

export async function loadSearchData(): Promise<SearchData> {
  const listed = fetchData<Directory>("directory");
  const size = listed.then(({ entries }) => entries.length);
  const [directory, files, text] = await Promise.all([
    listed,
    fetchData<FileCounts>("file-counts"),
    loadFullText(size),
  ]);
  const load = memoize((key: string) => fetchData<never>(`search/${key}`));
  return { directory, files, text, words: { size: await size, shard: load, words: () => load("words") } };
}

export async function search(data: SearchData, query: string, filters: SearchFilters, limit: number): Promise<Results> {
  const { directory, files, text, words } = data;
  const name = query.replace(/^[`'"“‘[(#]+|[`'"”’\]),.:]+$/g, "");
  if (!name) return { summary: "" };
  const exact = exactEntry(directory, name);
  const isAllowed = (entry: Entry): boolean => filters.every(([field, value]) => entry[field as keyof Entry] === value);
  const named = [...new Set([exact ?? [], entriesStartingWith(directory, name)].flat())].filter(isAllowed);
  const paths = filters.length > 0 ? [] : filesNamed(files, name);

  // The ranking is of the whole catalogue, so that narrowing never changes what is being looked for.
  const { positions, forms, caveat } = await rankRecords(words, exact?.id ?? query);
  const phrase = phraseIn(query);
  const withPhrase = phrase ? await text.idsHolding(phrase) : new Set();
  const ranked = positions
    .flatMap((position) => directory.entries[position] ?? [])
    .filter((entry) => isAllowed(entry) && (withPhrase.size === 0 || withPhrase.has(entry.id)));
  const records = [...new Set([...named, ...ranked])];
  const shown = records.slice(0, limit);
  const texts = await text.textsOf(shown.slice(named.length).map(({ id }) => id));
  const links = shown.map((entry) => {
    // The text opens with the title, which the line shows already.
    const rest = texts.get(entry.id)?.split(/\s+/).slice(entry.title.split(/\s+/).length) ?? [];
    return `<a class="result" href="${at.record(entry.id)}">${recordLineHtml(directory.tones, entry)}<small>${excerptHtml(rest, forms)}</small></a>`;
  });
  links.splice(named.length, 0, ...paths.slice(0, limit).map(fileLink));

  // `utf-8` has the form of an id too, and is a word if some record holds it.
  const isUnknownId =
    /^[a-z][a-z\d-]*-\d+$/i.test(name) &&
    !exact &&
    (positions.length === 0 || entriesStartingWith(directory, name.replace(/-.*/, "-")).length > 0);
  const remarks = [
    isUnknownId && `No record has the id ${name}.`,
    records.length > 0 && count(records.length, "result") + (named.length > 0 ? "" : caveat),
  ];
  return {
    links,
    hasMore: Math.max(records.length, paths.length) > limit,
    summary: remarks.filter(Boolean).join(" ") || (paths.length > 0 ? count(paths.length, "file") : "Nothing matches."),
    isUnknownId,
  };
}

/** A plain word such as "state" is likelier meant as a word, so it has to be a file's whole name. */
function filesNamed(files: FileCounts, name: string): FileCounts {
  const typed = `/${name.toLowerCase().replace(/^\.?\/|`?(?::\d|#l\d)\S*$/g, "")}`;
  const mayLackEnding = /[^a-z]/.test(typed.slice(1));
  const fits = (known: string): boolean =>
    known.endsWith(typed) || typed.endsWith(known) || (mayLackEnding && known.replace(/\.[^/]*$/, "").endsWith(typed));
  return files.filter(([path]) => fits(`/${path.toLowerCase()}`));
}

function fileLink([path, findings]: FileCounts[number]): string {
  return `<a class="result file" href="${at.file(path)}"><code>${escapeHtml(path)}</code> <small>${count(findings, "finding")} in this file</small></a>`;
}
