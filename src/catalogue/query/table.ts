/** The catalogue's findings in the shape that `query.ts` works on. */
import { UNRATED } from "../../../schema/config.ts";
import { RUNTIME_FIELDS } from "../../../schema/record.ts";
import { compareIds } from "../model/ids.ts";
import type { Catalogue, CatalogueRecord, Finding } from "../model/model.ts";
import { embeddedIn, runtimeNames } from "../model/runtimes.ts";
import { effectiveFields, fixProgress } from "../model/status.ts";
import { type Facet, type Filter, NONE } from "./filter.ts";
import { type FacetOption, queryRows, respell, type Table, type TableRow } from "./query.ts";

export function tabulate(catalogue: Catalogue): Table {
  const { config, runtimes } = catalogue;
  const rows = catalogue.findings.map((finding) => rowOf(catalogue, finding));
  const plain = (value: string): FacetOption => ({ value, label: value });

  /** The declared values in their order, then any others that the rows use, then `NONE` if a row needs it. */
  const options = (facet: Facet, declared: FacetOption[] = [], none = "none"): FacetOption[] => {
    const used = new Set(rows.flatMap((row) => row.values[facet]));
    for (const { value } of declared) used.delete(value);
    const last = used.delete(NONE) ? [{ value: NONE, label: none }] : [];
    return [...declared, ...[...used].sort(compareIds).map(plain), ...last];
  };
  const names = (terms: { name: string }[] = []): FacetOption[] => terms.map(({ name }) => plain(name));

  return {
    rows,
    options: {
      runtime: options(
        "runtime",
        runtimes.map(({ name, label }) => ({ value: name, label })),
        "Shared code",
      ),
      severity: options("severity", names(config.severities.filter(({ name }) => name !== UNRATED))),
      status: options("status", names(config.statuses)),
      verification: options("verification", names(config.verifications)),
      area: options(
        "area",
        [...catalogue.areas].map(([value, label]) => ({ value, label })),
      ),
      provenance: options("provenance", names(config.provenances)),
      component: options("component"),
      owner: options("owner", [], "nobody"),
      tag: options("tag"),
    },
    embeds: Object.fromEntries(runtimes.map(({ name }) => [name, embeddedIn(runtimes, name)])),
  };
}

/** The findings that a filter selects, in its order. */
export function queryFindings(
  catalogue: Catalogue,
  filter: Filter = {},
  table: Table = tabulate(catalogue),
): Finding[] {
  const byId = new Map(catalogue.findings.map((finding) => [finding.id, finding]));
  const rows = filter.text
    ? table.rows.map((row, index) => ({ ...row, words: wordsOf(catalogue.findings[index]) }))
    : table.rows;
  return queryRows({ ...table, rows }, respell(table, filter)).flatMap(({ id }) => byId.get(id) ?? []);
}

/** What both the text filter and the site's search look in, besides a record's id, title and body. */
export function searchableFields(record: CatalogueRecord): string {
  const texts: unknown[] = [record.evidence.map(({ text }) => text), record.tags, Object.values(record.extra ?? {})];
  if (record.type === "finding") {
    texts.push(record.owner, record.witnessedBy);
    // Statuses have a filter of their own, and would make "open" match nearly everything.
    const fields = RUNTIME_FIELDS.filter((field) => field !== "status");
    for (const place of [record, ...Object.values(record.byRuntime)]) texts.push(fields.map((field) => place[field]));
  }
  return texts.flat(2).join(" ");
}

/** All that a text filter looks at, in lower case and with each word once. */
export function wordsOf(record: CatalogueRecord | undefined): string {
  if (!record) return "";
  const text = [record.id, ...record.aliases, record.title, record.body, searchableFields(record)].join(" ");
  // An import escapes markdown's punctuation, and `__finish__` must still find `\_\_finish\_\_`.
  const unescaped = text.replace(/`|\\(?=\W|_)/g, "");
  return [...new Set(unescaped.toLowerCase().split(/\s+/))].join(" ");
}

function rowOf(catalogue: Catalogue, finding: Finding): TableRow {
  const orNone = (values: string[]): string[] => (values.length > 0 ? values : [NONE]);
  const overridden = Object.keys(finding.byRuntime);
  const listed = runtimeNames(finding, catalogue.runtimes);
  const runtimes = catalogue.runtimes.map(({ name }) => name).filter((name) => listed.includes(name));
  return {
    id: finding.id,
    title: finding.title,
    values: {
      runtime: finding.runtimes === "all" ? runtimes : orNone(runtimes),
      severity: [finding.severity],
      status: [finding.status],
      verification: [finding.verification],
      area: [finding.area],
      provenance: orNone([...new Set(finding.provenance)]),
      component: orNone(finding.components),
      owner: [finding.owner ?? NONE],
      tag: orNone([...new Set(finding.tags)]),
    },
    everywhere: finding.runtimes === "all" || undefined,
    derived: finding.runtimesDerived || undefined,
    statusOn: overridden.length
      ? Object.fromEntries(overridden.map((name) => [name, effectiveFields(finding, name).status]))
      : undefined,
    progress: fixProgress(catalogue, finding),
  };
}
