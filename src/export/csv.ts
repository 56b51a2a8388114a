import { csvText } from "../base/text/csv-text.ts";
import type { CatalogueRecord, Decision, Finding } from "../catalogue/model/model.ts";
import { cleanBody } from "../catalogue/write/edit-record.ts";
import { byRuntimeColumns, cellText, evidenceCell, PLANNING_COLUMNS, runtimesCell, type TextColumns } from "./cells.ts";

const SHARED: TextColumns<CatalogueRecord> = {
  Tags: ({ tags }) => tags,
  "Description (markdown)": ({ body }) => cleanBody(body),
  Evidence: evidenceCell,
  Commit: ({ commit }) => commit,
  Related: ({ related }) => related,
  Aliases: ({ aliases }) => aliases,
};

const FINDING: TextColumns<Finding> = {
  ID: ({ id }) => id,
  Title: ({ title }) => title,
  Severity: ({ severity }) => severity,
  Status: ({ status }) => status,
  Resolution: ({ resolution }) => resolution,
  Verification: ({ verification }) => verification,
  Runtimes: runtimesCell,
  Provenance: ({ provenance }) => provenance,
  Owner: ({ owner }) => owner,
  ...SHARED,
  Opened: ({ opened }) => opened,
  Reviewed: ({ reviewed }) => reviewed,
  "Defer until": ({ deferUntil }) => deferUntil,
  "Witnessed by": ({ witnessedBy }) => witnessedBy,
  "Proven by": ({ provenBy }) => provenBy,
  "Fixed in": ({ fixedIn }) => fixedIn,
  "Duplicate of": ({ duplicateOf }) => duplicateOf,
  "Blocked by": ({ blockedBy }) => blockedBy,
  "Split from": ({ splitFrom }) => splitFrom,
};

const DECISION: TextColumns<Decision> = {
  ID: ({ id }) => id,
  Title: ({ title }) => title,
  Status: ({ status }) => status,
  Date: ({ date }) => date,
  Supersedes: ({ supersedes }) => supersedes,
  Amends: ({ amends }) => amends,
  ...SHARED,
};

/** Spreadsheets refer to columns by position, so new ones go at the end. */
export function findingsCsv(findings: readonly Finding[], runtime?: string): string {
  return sheet(findings, {
    ...FINDING,
    ...extraColumns(findings),
    "Expected to fail": ({ expectedToFail }) => expectedToFail,
    ...PLANNING_COLUMNS,
    ...byRuntimeColumns(findings, runtime),
  });
}

export function decisionsCsv(decisions: readonly Decision[]): string {
  return sheet(decisions, { ...DECISION, ...extraColumns(decisions) });
}

function extraColumns(records: readonly CatalogueRecord[]): TextColumns<CatalogueRecord> {
  const keys = new Set(records.flatMap(({ extra = {} }) => Object.keys(extra)));
  return Object.fromEntries([...keys].sort().map((key) => [`extra.${key}`, (record) => extraCell(record, key)]));
}

function extraCell({ extra = {} }: CatalogueRecord, key: string): string {
  const value = (Object.hasOwn(extra, key) ? extra[key] : undefined) ?? "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

function sheet<Item>(records: readonly Item[], columns: TextColumns<Item>): string {
  const rows = records.map((record) => Object.values(columns).map((read) => cellText(read(record))));
  return csvText([Object.keys(columns), ...rows]);
}
