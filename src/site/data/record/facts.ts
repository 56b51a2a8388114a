import { FIELDS, type FieldName, fieldsOfKind } from "../../../../schema/fields.ts";
import type { CatalogueRecord, Finding } from "../../../catalogue/model/model.ts";
import { defaultRepository, referenceUrl } from "../../../catalogue/model/repositories.ts";
import type { Facet } from "../../../catalogue/query/filter.ts";
import type { Site } from "../../site.ts";

/** Text that may lead somewhere. */
export interface Value {
  text: string;
  href?: string;
}

type Fact = [name: string, values: Value[]];

const SHOWN_ELSEWHERE: FieldName[] = ["owner", "tags", "milestone", "inProgress", "fixedIn", "verifiedOn", "date"];
const OTHER_FIELDS = fieldsOfKind("name", "names", "date").filter((name) => !SHOWN_ELSEWHERE.includes(name));

/** The fields of the side panel that have a value. */
export function factsOf(site: Site, record: CatalogueRecord): Fact[] {
  const stated: Partial<Record<FieldName, unknown>> = record.fields;
  const facts: Fact[] = [
    ...(record.type === "finding" ? findingFacts(site, record) : []),
    ...OTHER_FIELDS.map((name): Fact => [FIELDS[name].label, plain(stated[name])]),
    ["Tags", record.type === "finding" ? filterLinks(site, "tag", record.tags) : plain(record.tags)],
    ["Lines as of", record.commit ? [referenceLink(site, record.commit)] : []],
    ["Former ids", plain(record.aliases)],
    ...Object.entries(record.extra ?? {}).map(([name, value]): Fact => [name, plain(value)]),
  ];
  return facts.filter(([, values]) => values.length > 0);
}

function findingFacts(site: Site, finding: Finding): Fact[] {
  const { area } = finding;
  return [
    ["Owner", filterLinks(site, "owner", finding.owner)],
    ["Area", [{ text: site.catalogue.areas.get(area) ?? area, href: site.at.table({ include: { area: [area] } }) }]],
    ["Components", finding.components.map((text) => ({ text, href: site.at.component(text) }))],
    ["Provenance", filterLinks(site, "provenance", finding.provenance)],
  ];
}

function plain(value: unknown): Value[] {
  const texts = [value ?? []].flat().map((each) => (typeof each === "object" ? JSON.stringify(each) : String(each)));
  return texts.filter(Boolean).map((text) => ({ text }));
}

export function filterLinks({ at }: Site, facet: Facet, values: string | string[] = []): Value[] {
  return [values].flat().map((text) => ({ text, href: at.table({ include: { [facet]: [text] } }) }));
}

/** A merge request or a commit. */
export function referenceLink({ catalogue }: Site, typed: string): Value {
  const href = referenceUrl(defaultRepository(catalogue.config), typed);
  return { text: href ? typed.slice(0, 12) : typed, href };
}
