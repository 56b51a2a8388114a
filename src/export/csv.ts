import { exportedFields } from "../../schema/fields.ts";
import { csvText } from "../base/text/csv-text.ts";
import type { CatalogueRecord, Decision, Finding } from "../catalogue/model/model.ts";
import { CHECKSUM_COLUMN, checksumOf } from "../catalogue/snapshot.ts";
import { cleanBody } from "../catalogue/write/edit-record.ts";
import { byRuntimeColumns, cellText, fieldColumns, type TextColumns } from "./cells.ts";

const SHARED: TextColumns<CatalogueRecord> = {
  ...fieldColumns(["tags"]),
  "Description (markdown)": ({ body }) => cleanBody(body),
  ...fieldColumns(["evidence", "commit", "related", "aliases"]),
};

/** Spreadsheets refer to columns by position, so these keep their order, and any field that is not named comes after. */
export function findingsCsv(findings: readonly Finding[], runtime?: string): string {
  return sheet(findings, {
    ...fieldColumns(["id", "title", "severity", "status", "resolution", "verification", "runtimes"]),
    ...fieldColumns(["provenance", "owner"]),
    ...SHARED,
    ...fieldColumns(["opened", "reviewed", "deferUntil", "witnessedBy", "provenBy", "fixedIn"]),
    ...fieldColumns(["duplicateOf", "blockedBy", "splitFrom"]),
    ...extraColumns(findings),
    ...fieldColumns(["expectedToFail", "verifiedOn", "milestone", "inProgress"]),
    ...byRuntimeColumns(findings, runtime),
    ...fieldColumns(exportedFields("finding")),
  });
}

export function decisionsCsv(decisions: readonly Decision[]): string {
  return sheet(decisions, {
    ...fieldColumns(["id", "title", "status", "date", "supersedes", "amends"]),
    ...SHARED,
    ...extraColumns(decisions),
    ...fieldColumns(exportedFields("decision")),
  });
}

function extraColumns(records: readonly CatalogueRecord[]): TextColumns<CatalogueRecord> {
  const keys = new Set(records.flatMap(({ extra = {} }) => Object.keys(extra)));
  return Object.fromEntries([...keys].sort().map((key) => [`extra.${key}`, (record) => extraCell(record, key)]));
}

function extraCell({ extra = {} }: CatalogueRecord, key: string): string {
  const value = (Object.hasOwn(extra, key) ? extra[key] : undefined) ?? "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The last column lets an import tell the sheet's edits from those made in the catalogue since. */
function sheet<Item extends CatalogueRecord>(records: readonly Item[], fields: TextColumns<Item>): string {
  const columns = { ...fields, [CHECKSUM_COLUMN]: checksumOf };
  const rows = records.map((record) => Object.values(columns).map((read) => cellText(read(record))));
  return csvText([Object.keys(columns), ...rows]);
}
