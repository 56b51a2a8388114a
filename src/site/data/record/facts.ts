/** A record's fields as text that may lead somewhere. */
import { FIELDS, type FieldName, fieldsOfKind } from "../../../../schema/fields.ts";
import type { Catalogue, CatalogueRecord, Finding } from "../../../catalogue/model/model.ts";
import { defaultRepository, referenceUrl } from "../../../catalogue/model/repositories.ts";
import type { EffectiveFields } from "../../../catalogue/model/status.ts";
import type { Facet } from "../../../catalogue/query/filter.ts";
import type { Site } from "../../site.ts";

export type Fact = [label: string, values: { text: string; href?: string }[]];

const SHOWN_ELSEWHERE: FieldName[] = ["owner", "tags", "milestone", "inProgress", "fixedIn", "verifiedOn", "date"];
const OTHER_FIELDS = fieldsOfKind("name", "names", "date").filter((name) => !SHOWN_ELSEWHERE.includes(name));

/** Those of the side panel. */
export function factsOf(site: Site, record: CatalogueRecord): Fact[] {
  const stated: Partial<Record<FieldName, unknown>> = record.fields;
  return withValues([
    ...(record.type === "finding" ? findingFacts(site, record) : []),
    ...OTHER_FIELDS.map((name): Fact => [FIELDS[name].label, plain(stated[name])]),
    ["Tags", record.type === "finding" ? filterLinks(site, "tag", record.tags) : plain(record.tags)],
    ["Lines as of", referenceLinks(site, record.commit)],
    ["Former ids", plain(record.aliases)],
    ...Object.entries(record.extra ?? {}).map(([name, value]): Fact => [name, plain(value)]),
  ]);
}

/** What has fixed it, what is fixing it, and by when. */
export function fixParts(site: Site, { fixedIn, inProgress, milestone }: Partial<EffectiveFields> = {}): Fact[] {
  return withValues([
    ["fixed in", referenceLinks(site, fixedIn)],
    ["in progress in", referenceLinks(site, inProgress)],
    ["milestone", filterLinks(site, "milestone", milestone)],
  ]);
}

export function runtimeLabel({ runtimes }: Catalogue, name: string): string {
  return runtimes.find((runtime) => runtime.name === name)?.label ?? name;
}

const withValues = (facts: Fact[]): Fact[] => facts.filter(([, values]) => values.length > 0);

function findingFacts(site: Site, { owner, area, components, provenance }: Finding): Fact[] {
  return [
    ["Owner", filterLinks(site, "owner", owner)],
    ["Area", [{ text: site.catalogue.areas.get(area) ?? area, href: site.at.table({ include: { area: [area] } }) }]],
    ["Components", components.map((text) => ({ text, href: site.at.component(text) }))],
    ["Provenance", filterLinks(site, "provenance", provenance)],
  ];
}

function plain(value: unknown): Fact[1] {
  const texts = [value ?? []].flat().map((each) => (typeof each === "object" ? JSON.stringify(each) : String(each)));
  return texts.filter(Boolean).map((text) => ({ text }));
}

function filterLinks({ at }: Site, facet: Facet, values: string | string[] = []): Fact[1] {
  return [values].flat().map((text) => ({ text, href: at.table({ include: { [facet]: [text] } }) }));
}

/** Merge requests or commits. */
function referenceLinks({ catalogue }: Site, references: string | string[] = []): Fact[1] {
  return [references].flat().map((typed) => {
    const href = referenceUrl(defaultRepository(catalogue.config), typed);
    return { text: href ? typed.slice(0, 12) : typed, href };
  });
}
