/** A record's short fields, as the HTML of its side panel. */

import type { CatalogueRecord, Finding } from "../../catalogue/model/model.ts";
import { defaultRepository, referenceUrl } from "../../catalogue/model/repositories.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import { standingOf } from "../../catalogue/model/status.ts";
import { type Facet, NONE } from "../../catalogue/query/filter.ts";
import type { Site } from "../site.ts";
import { labelOf } from "../table-html.ts";
import { badgeHtml, escapeHtml } from "../text/html.ts";
import { plainHtml } from "../text/plain.ts";

export interface Fact {
  name: string;
  values: string[];
}

type Values = (string | undefined)[];

export function factsOf(site: Site, record: CatalogueRecord): Fact[] {
  const text = (value: unknown): string =>
    plainHtml(site, typeof value === "object" ? JSON.stringify(value) : String(value), record.id);
  const facts: [string, Values][] = [
    ...(record.type === "finding" ? findingFacts(site, record) : []),
    ["Tags", record.tags.map((tag) => (record.type === "finding" ? filterLink(site, "tag", tag) : escapeHtml(tag)))],
    ["Lines as of", [record.commit && reference(site, record.commit)]],
    ["Former ids", record.aliases],
    ...Object.entries(record.extra ?? {}).map(([name, value]): [string, Values] => [
      name,
      [value ?? []].flat().map(text),
    ]),
  ];
  return facts
    .map(([name, values]) => ({ name, values: values.filter((value): value is string => Boolean(value)) }))
    .filter(({ values }) => values.length > 0);
}

function findingFacts(site: Site, finding: Finding): [string, Values][] {
  return [
    [finding.runtimesDerived ? "Runtimes (derived from the evidence)" : "Runtimes", runtimeLines(site, finding)],
    ["Area", [filterLink(site, "area", finding.area)]],
    ["Components", finding.components.map((name) => link(site.at.component(name), name))],
    ["Provenance", finding.provenance.map((name) => filterLink(site, "provenance", name))],
    ["Owner", [finding.owner && filterLink(site, "owner", finding.owner)]],
    ["Fixed in", finding.fixedIn.map((each) => reference(site, each))],
    ["Opened", [finding.opened]],
    ["Reviewed", [finding.reviewed]],
    ["Deferred until", [finding.deferUntil]],
  ];
}

/** Each runtime, with its own status and the reason for it where the runtimes differ. */
function runtimeLines(site: Site, finding: Finding): Values {
  const { catalogue, table, at } = site;
  if (catalogue.runtimes.length === 0) return [];
  const overridden = Object.keys(finding.byRuntime);
  const lines = [...new Set([...runtimeNames(finding, catalogue.runtimes), ...overridden])].map((name) => {
    const label = link(at.runtime(name), labelOf(table, "runtime", name));
    if (overridden.length === 0) return label;
    const { resolution, fixedIn = [] } = finding.byRuntime[name] ?? {};
    const why = [
      ...fixedIn.map((each) => reference(site, each)),
      resolution && plainHtml(site, resolution, finding.id),
    ].filter(Boolean);
    return `${label} ${badgeHtml(table.tones, "status", standingOf(finding, name).status)} <small>${why.join(", ")}</small>`;
  });
  return finding.runtimes.length === 0 ? [filterLink(site, "runtime", NONE), ...lines] : lines;
}

function reference(site: Site, typed: string): string {
  const url = referenceUrl(defaultRepository(site.catalogue.config), typed);
  return url ? link(url, typed.slice(0, 12)) : plainHtml(site, typed);
}

function filterLink({ at, table }: Site, facet: Facet, value: string): string {
  const label = facet === "area" || facet === "runtime" ? labelOf(table, facet, value) : value;
  return link(at.table({ include: { [facet]: [value] } }), label);
}

function link(href: string, text: string): string {
  return `<a href="${escapeHtml(href)}">${escapeHtml(text)}</a>`;
}
