/** What Pagefind holds of a record. It is not the record's page, so that no backlink's title matches. */
import type { CustomRecord } from "pagefind";
import { withoutBackticks } from "../../base/text/plain-text.ts";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { searchableFields } from "../../catalogue/query/table.ts";
import { markdownToText } from "../text/summary.ts";

/** Quick to make, and all that a document is made from, so it tells whether an index is still right. */
export type Searchable = Record<"id" | "title" | "body" | "fields", string>;

export function searchableOf(record: CatalogueRecord): Searchable {
  return { id: record.id, title: record.title, body: record.body, fields: searchableFields(record) };
}

export function documentOf({ id, title, body, fields }: Searchable): CustomRecord {
  return {
    url: `/${id}/`,
    language: "en",
    content: [withoutBackticks(title), markdownToText(body), withoutBackticks(fields)].join(" "),
    meta: { id },
    filters: { id: [id] },
  };
}
