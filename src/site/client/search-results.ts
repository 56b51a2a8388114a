/** What search shows for a query: records by id, then files by name, then records by their words. */
import { count } from "../../../schema/wording.ts";
import { excerptHtml } from "../text/excerpt.ts";
import { escapeHtml } from "../text/html.ts";
import { type Entry, recordLineHtml } from "../text/record-line.ts";
import { type Directory, entriesStartingWith, exactEntry } from "./directory.ts";
import { at } from "./dom.ts";
import type { TextSearch } from "./search-text.ts";

/** Each file that has a page, with the number of findings there. The most cited come first. */
export type FileCounts = [path: string, findings: number][];

export interface SearchData {
  directory: Directory;
  byId: Map<string, Entry>;
  files: FileCounts;
  text: TextSearch;
}

export type SearchFilters = Partial<Record<"severity" | "status", string>>;

export interface Results {
  /** A link for each result, as HTML. */
  links: string[];
  hasMore: boolean;
  summary: string;
  /** The query is an id that no record has, so none of these is what was asked for. */
  isUnknownId?: boolean;
}

export async function resultsFor(
  { directory, byId, files, text }: SearchData,
  query: string,
  filters: SearchFilters,
  limit: number,
): Promise<Results> {
  const name = query.replace(/^[`'"“‘[(#]+|[`'"”’\]),.:]+$/g, "");
  if (!name) return { links: [], hasMore: false, summary: "" };
  const exact = exactEntry(directory, name);
  const named = [...new Set([exact ?? [], entriesStartingWith(directory, name)].flat())].filter((entry) =>
    Object.entries(filters).every(([field, value]) => entry[field as keyof typeof filters] === value),
  );
  const paths = Object.keys(filters).length > 0 ? [] : filesNamed(files, name);

  const hasFormOfId = /^[a-z][a-z\d-]*-\d+$/i.test(name);
  const mayGuess = !hasFormOfId && !exact && named.length + paths.length === 0;
  const { hits, words, isChanged } = await text.find(query, filters, { mayGuess });
  const matches = await Promise.all(hits.slice(0, limit).map((hit) => hit.data()));
  const link = (entry: Entry, excerpt = ""): string =>
    `<a class="result" href="${at.record(entry.id)}">${recordLineHtml(directory.tones, entry)}<small>${excerpt}</small></a>`;
  const byWords = matches.flatMap((match) => {
    const entry = byId.get(match.meta.id ?? "");
    return entry && !named.includes(entry) ? link(entry, excerptHtml(match, entry.title, words)) : [];
  });

  // The index holds each record's id, so the hits include those that are found by it.
  const total = hits.length > limit ? Math.max(hits.length, named.length) : named.length + byWords.length;
  // `utf-8` has that form too, and is a word if some record holds it.
  const isUnknownId =
    hasFormOfId && !exact && (hits.length === 0 || entriesStartingWith(directory, name.replace(/-.*/, "-")).length > 0);
  const remarks = [
    isUnknownId && `No record has the id ${name}.`,
    total > 0 && count(total, "result") + (isChanged ? ` for “${words.join(" ")}”. Nothing matches as typed.` : ""),
  ];
  const links = [
    ...named.slice(0, limit).map((entry) => link(entry)),
    ...paths.slice(0, limit).map(fileLink),
    ...(named.length > limit ? [] : byWords),
  ];
  return {
    links,
    hasMore: Math.max(hits.length, named.length, paths.length) > limit,
    summary: remarks.filter(Boolean).join(" ") || (paths.length > 0 ? count(paths.length, "file") : "Nothing matches."),
    isUnknownId,
  };
}

/** A plain word such as "state" is likelier meant as a word, so it has to be a file's whole name. */
function filesNamed(files: FileCounts, name: string): FileCounts {
  const typed = `/${name.toLowerCase().replace(/^\.?\/|`?(?::\d|#l\d)\S*$/g, "")}`;
  const mayLackEnding = /[^a-z]/.test(typed.slice(1));
  return files.filter(([path]) => {
    const known = `/${path.toLowerCase()}`;
    return (
      known.endsWith(typed) || typed.endsWith(known) || (mayLackEnding && known.replace(/\.[^/]*$/, "").endsWith(typed))
    );
  });
}

function fileLink([path, findings]: FileCounts[number]): string {
  return `<a class="result file" href="${at.file(path)}"><code>${escapeHtml(path)}</code> <small>${count(findings, "finding")} in this file</small></a>`;
}
