/** The catalogue's findings as a table, and the findings that a filter selects from it. */
import { UNRATED } from "../../../schema/config.ts";
import { RUNTIME_FIELDS } from "../../../schema/fields.ts";
import { derive } from "../../base/cache/cache.ts";
import { foldText } from "../../base/text/fold-text.ts";
import { citedFiles, filesByFinding } from "../model/cited-files.ts";
import type { Catalogue, CatalogueRecord, Finding } from "../model/model.ts";
import { embeddedIn } from "../model/runtimes.ts";
import { type Filter, STAGES } from "./filter.ts";
import { findingRow } from "./finding-row.ts";
import { groupRows } from "./group-rows.ts";
import { facetOptions, optionsNamed } from "./options.ts";
import { queryRows } from "./query.ts";
import type { FacetOption, Table, TableRow } from "./rows.ts";
import { prepareQuery } from "./spelling.ts";

export function tabulate(catalogue: Catalogue, today: string): Table {
  const { config, runtimes, areas } = catalogue;
  const rows = catalogue.findings.map((finding) => findingRow(catalogue, finding, today));
  return {
    rows,
    options: facetOptions(rows, {
      runtime: runtimes.map(({ name, label }) => ({ value: name, label })),
      severity: optionsNamed(config.severities.filter(({ name }) => name !== UNRATED)),
      status: optionsNamed(config.statuses),
      state: [
        { value: "open", label: "not closed" },
        { value: "closed", label: "closed" },
      ],
      stage: STAGES.map((value) => ({ value, label: value.replace("-", " ") })),
      verification: optionsNamed(config.verifications),
      area: [...areas].map(([value, label]) => ({ value, label })),
      provenance: optionsNamed(config.provenances),
    }),
    unused: { severity: [UNRATED], area: Object.keys(config.areas) },
    embeds: Object.fromEntries(runtimes.map(({ name }) => [name, embeddedIn(runtimes, name)])),
  };
}

export interface FindingGroup extends FacetOption {
  findings: Finding[];
}

export interface Answer {
  findings: Finding[];
  /** Only for a filter with a `group`. */
  groups?: FindingGroup[];
  /** The findings' rows, and the table and filter as they were asked. */
  rows: TableRow[];
  table: Table;
  filter: Filter;
}

/** The findings that a filter selects, in its order. */
export function queryFindings(catalogue: Catalogue, filter: Filter, table: Table): Finding[] {
  return answerFilter(catalogue, { ...filter, group: undefined }, table).findings;
}

export function answerFilter(catalogue: Catalogue, typed: Filter, whole: Table): Answer {
  const { table, filter } = prepareQuery(withDetails(catalogue, whole, typed), typed);
  const byId = new Map(catalogue.findings.map((finding) => [finding.id, finding]));
  const findingsOf = (rows: TableRow[]): Finding[] => rows.flatMap(({ id }) => byId.get(id) ?? []);
  const rows = queryRows(table, filter);
  const groups = filter.group && groupRows(table, rows, filter, filter.group);
  return {
    findings: findingsOf(rows),
    groups: groups?.map(({ value, label, rows }) => ({ value, label, findings: findingsOf(rows) })),
    rows,
    table,
    filter,
  };
}

/** A row's words and files cost more than the rest of it, so they are added only for a filter that reads them. */
function withDetails(catalogue: Catalogue, table: Table, { text, path }: Filter): Table {
  if (!text && !path) return table;
  const files = path ? filesByFinding(citedFiles(catalogue)) : undefined;
  const rows = table.rows.map((row, index) => {
    const finding = catalogue.findings[index] as Finding;
    return { ...row, words: text && derive(catalogue.cache, finding, wordsOf), files: files?.get(finding) };
  });
  return { ...table, rows };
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

/** All that a text filter looks at, folded and with each word once. */
export function wordsOf(record: CatalogueRecord): string {
  const text = [record.id, ...record.aliases, record.title, record.body, searchableFields(record)].join(" ");
  // An import escapes markdown's punctuation, and `__finish__` must still find `\_\_finish\_\_`.
  const unescaped = text.replace(/`|\\(?=\W|_)/g, "");
  return [...new Set(foldText(unescaped).split(/\s+/))].join(" ");
}
