import type { CatalogueRecord, Decision, Finding } from "../catalogue/model/model.ts";
import { cleanBody } from "../catalogue/write/edit-record.ts";
import { csvText } from "../text/csv-text.ts";
import { evidenceCell, listCell, runtimesCell } from "./cells.ts";

type Columns<Item> = Record<string, (record: Item) => string | string[] | undefined>;

const SHARED: Columns<CatalogueRecord> = {
  Tags: ({ tags }) => tags,
  "Description (markdown)": ({ body }) => cleanBody(body),
  Evidence: evidenceCell,
  Commit: ({ commit }) => commit,
  Related: ({ related }) => related,
  Aliases: ({ aliases }) => aliases,
};

const FINDING: Columns<Finding> = {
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

const DECISION: Columns<Decision> = {
  ID: ({ id }) => id,
  Title: ({ title }) => title,
  Status: ({ status }) => status,
  Date: ({ date }) => date,
  Supersedes: ({ supersedes }) => supersedes,
  Amends: ({ amends }) => amends,
  ...SHARED,
};

export const findingsCsv = (findings: readonly Finding[]): string => sheet(findings, FINDING);
export const decisionsCsv = (decisions: readonly Decision[]): string => sheet(decisions, DECISION);

function sheet<Item extends CatalogueRecord>(records: readonly Item[], columns: Columns<Item>): string {
  const extras = [...new Set(records.flatMap(({ extra = {} }) => Object.keys(extra)))].sort();
  const rows = records.map((record) => {
    const cells = Object.values(columns).map((read) => read(record) ?? "");
    const own = new Map(Object.entries(record.extra ?? {}));
    const more = extras
      .map((key) => own.get(key) ?? "")
      .map((value) => (typeof value === "string" ? value : JSON.stringify(value)));
    return [...cells.map((cell) => (Array.isArray(cell) ? listCell(cell) : cell)), ...more];
  });
  return csvText([[...Object.keys(columns), ...extras.map((key) => `extra.${key}`)], ...rows]);
}
