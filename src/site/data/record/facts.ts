/** The side panel: how a record is filed. */
import type { CatalogueRecord, Finding } from "../../../catalogue/model/model.ts";
import type { Facet } from "../../../catalogue/query/filter.ts";
import { labelOf } from "../../../catalogue/query/rows.ts";
import type { Site } from "../../site.ts";
import { escapeHtml } from "../../text/html.ts";
import { plainHtml } from "../../text/plain.ts";
import { type Field, linkHtml, presentFields, referenceHtml, type Values } from "./fields.ts";

export function factsOf(site: Site, record: CatalogueRecord): Field[] {
  const text = (value: unknown): string =>
    plainHtml(site, typeof value === "object" ? JSON.stringify(value) : String(value), record.id);
  return presentFields([
    ...(record.type === "finding" ? findingFacts(site, record) : []),
    ["Tags", record.tags.map((tag) => (record.type === "finding" ? filterLink(site, "tag", tag) : escapeHtml(tag)))],
    ["Lines as of", [record.commit && referenceHtml(site, record.commit)]],
    ["Former ids", record.aliases],
    ...Object.entries(record.extra ?? {}).map(([name, value]): [string, Values] => [
      name,
      [value ?? []].flat().map(text),
    ]),
    ["File", [`<span class="cite">${escapeHtml(record.source.path)}</span>`]],
  ]);
}

function findingFacts(site: Site, finding: Finding): [string, Values][] {
  return [
    ["Owner", [finding.owner && filterLink(site, "owner", finding.owner)]],
    ["Area", [filterLink(site, "area", finding.area)]],
    ["Components", finding.components.map((name) => linkHtml(site.at.component(name), name))],
    ["Provenance", finding.provenance.map((name) => filterLink(site, "provenance", name))],
    ["Opened", [finding.opened]],
    ["Reviewed", [finding.reviewed]],
    ["Deferred until", [finding.deferUntil]],
  ];
}

function filterLink({ at, table }: Site, facet: Facet, value: string): string {
  return linkHtml(at.table({ include: { [facet]: [value] } }), facet === "area" ? labelOf(table, facet, value) : value);
}
