/** An evidence item as HTML: plain, with code in backticks, and with its ids and citations as links. */
import { splitCode } from "../../base/text/plain-text.ts";
import type { CatalogueRecord, Evidence } from "../../catalogue/model/model.ts";
import type { Cited } from "../../code/tracing/pins.ts";
import { citationLink } from "../data/record/evidence.ts";
import type { Site } from "../site.ts";
import { escapeHtml } from "./html.ts";

export function evidenceHtml(site: Site, record: CatalogueRecord, item: Evidence): string {
  const { text, citations } = item;
  let next = 0;
  return splitCode(text)
    .map(({ from, to, code }) => {
      const between = (start: number, end: number): string =>
        code ? escapeHtml(text.slice(start, end)) : site.linkify(text.slice(start, end), record.id);
      let [html, position] = ["", from];
      for (let citation = citations[next]; citation && citation.span.from < to; citation = citations[++next]) {
        const [start, end] = [Math.max(citation.span.from, from), Math.min(citation.span.to, to)];
        if (start < end)
          html += between(position, start) + citationHtml(site, { record, item, citation }, text.slice(start, end));
        position = Math.max(position, end);
        // In `a.ts`:10 the citation goes on after the code ends.
        if (citation.span.to > to) break;
      }
      html += between(position, to);
      return code ? `<code>${html}</code>` : html;
    })
    .join("");
}

function citationHtml(site: Site, cited: Cited, typed: string): string {
  const { path } = cited.citation;
  const href = citationLink(site, cited);
  const title = typed.includes(path) ? "" : ` title="${escapeHtml(path)}"`;
  return href
    ? `<a class="cite" href="${escapeHtml(href)}"${title}>${escapeHtml(typed)}</a>`
    : `<span class="cite"${title}>${escapeHtml(typed)}</span>`;
}
