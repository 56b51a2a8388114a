/** What search knows of a record. It indexes records, not their pages, so that no backlink's title matches. */
import type { CustomRecord } from "pagefind";
import { foldText } from "../../base/text/fold-text.ts";
import { withoutBackticks } from "../../base/text/plain-text.ts";
import type { Catalogue, CatalogueRecord } from "../../catalogue/model/model.ts";
import { searchableFields } from "../../catalogue/query/table.ts";
import { entryOf } from "../data/entries.ts";
import { END_OF_TEXT } from "../text/excerpt.ts";
import type { Entry } from "../text/record-line.ts";
import { wordsInRuns } from "../text/search-words.ts";
import { markdownToText } from "../text/summary.ts";

/** Quick to make, and all that a document is made from, so it tells whether an index is still right. */
export interface Searchable extends Entry {
  body: string;
  fields: string;
}

export function searchableOf(catalogue: Catalogue, record: CatalogueRecord): Searchable {
  return { ...entryOf(catalogue, record), body: record.body, fields: searchableFields(record) };
}

export function documentOf(record: Searchable): CustomRecord {
  const { id, status, severity, aliases = [] } = record;
  const title = withoutBackticks(record.title);
  const text = `${markdownToText(record.body)} ${withoutBackticks(record.fields)}`;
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
