/** Named values, as the answers and the side panel list them. */
import { defaultRepository, referenceUrl } from "../../../catalogue/model/repositories.ts";
import type { Site } from "../../site.ts";
import { escapeHtml } from "../../text/html.ts";
import { plainHtml } from "../../text/plain.ts";

export interface Field {
  name: string;
  /** As HTML. */
  values: string[];
}

export type Values = (string | false | undefined)[];

/** Leaves out absent values, and the fields that then have none. */
export function presentFields(fields: [name: string, values: Values][]): Field[] {
  return fields
    .map(([name, values]) => ({ name, values: values.filter((value): value is string => Boolean(value)) }))
    .filter(({ values }) => values.length > 0);
}

export function linkHtml(href: string, text: string): string {
  return `<a href="${escapeHtml(href)}">${escapeHtml(text)}</a>`;
}

export function asideHtml(html: string | false | undefined): string {
  return html ? ` <small>${html}</small>` : "";
}

/** A merge request or a commit. */
export function referenceHtml(site: Site, typed: string): string {
  const url = referenceUrl(defaultRepository(site.catalogue.config), typed);
  return url ? linkHtml(url, typed.slice(0, 12)) : plainHtml(site, typed);
}
