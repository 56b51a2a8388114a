/** The catalogue as one GFM page: the legend, then a table for each area. */

import type { PhrasingContent, RootContent } from "mdast";
import type { Term } from "../../schema/config.ts";
import { type FieldName, headingOf } from "../../schema/fields.ts";
import { ESCAPE_OR_CODE, tableCell } from "../base/text/markdown-text.ts";
import { asWritten } from "../base/text/write-markdown.ts";
import type { Catalogue, CatalogueRecord, Decision, Finding } from "../catalogue/model/model.ts";
import { cleanBody } from "../catalogue/write/edit-record.ts";
import { byRuntimeColumns, cellText, fieldCell } from "./cells.ts";
import { heading, lines, list, page, table } from "./gfm.ts";

interface Column<Item> {
  name: string;
  cell(record: Item): PhrasingContent[];
  /** Whether a record has something to say in it. Absent for a column that is always there. */
  isNeeded?(record: Item): unknown;
}

function plain<Item>(name: string, read: (record: Item) => string | string[] | undefined): Column<Item> {
  return { name, cell: (record) => lines(cellText(read(record)), tableCell) };
}

function field<Item extends CatalogueRecord>(name: FieldName): Column<Item> {
  return plain(headingOf(name), (record) => fieldCell(record, name));
}

function ifNeeded<Item>(
  column: Column<Item>,
  isNeeded: (record: Item) => unknown = (record) => column.cell(record).length,
): Column<Item> {
  return { ...column, isNeeded };
}

/** A fix with no reason in words rests on these. */
const hasNoReason = ({ status, resolution }: Finding): boolean => status !== "open" && !resolution;

const FINDING: Column<Finding>[] = [
  field("id"),
  plain("Sev", ({ severity }) => severity),
  { name: "Finding", cell: bodyCell },
  field("evidence"),
  field("provenance"),
  field("verification"),
  plain("Status", ({ status, resolution }) => (resolution ? `${status} — ${resolution}` : status)),
  field("title"),
  ifNeeded(field("runtimes"), ({ runtimesDerived }) => !runtimesDerived),
  ifNeeded(field("owner")),
  ifNeeded(field("tags")),
  ifNeeded(field("fixedIn"), (finding) => hasNoReason(finding) && finding.fixedIn.length),
  ifNeeded(field("provenBy"), (finding) => hasNoReason(finding) && finding.provenBy.length),
  ifNeeded(
    field("duplicateOf"),
    ({ duplicateOf, resolution }) => duplicateOf && !resolution?.includes(`Duplicate of ${duplicateOf}`),
  ),
  ifNeeded(field("verifiedOn")),
  ifNeeded(field("milestone")),
  ifNeeded(field("inProgress")),
];

const DECISION: Column<Decision>[] = [
  field("id"),
  field("date"),
  field("status"),
  field("title"),
  { name: "Decision", cell: bodyCell },
  ifNeeded(field("supersedes")),
  ifNeeded(field("amends")),
  ifNeeded(field("evidence")),
  ifNeeded(field("tags")),
];

export function findingsMarkdown(catalogue: Catalogue, findings: readonly Finding[], runtime?: string): string {
  const optional = Object.entries(byRuntimeColumns(findings, runtime));
  const columns = neededBy(findings, [...FINDING, ...optional.map(([name, read]) => ifNeeded(plain(name, read)))]);
  const areas = [...catalogue.areas].flatMap(([prefix, name]) => {
    const own = findings.filter(({ area }) => area === prefix);
    return own.length > 0 ? [heading(2, name), tableOf(own, columns)] : [];
  });
  return page([heading(1, catalogue.config.title), ...legend(catalogue), ...areas]);
}

export function decisionsMarkdown(decisions: readonly Decision[]): string {
  return page([heading(1, "Decisions"), tableOf(decisions, neededBy(decisions, DECISION))]);
}

function neededBy<Item>(records: readonly Item[], columns: Column<Item>[]): Column<Item>[] {
  return columns.filter(({ isNeeded }) => !isNeeded || records.some(isNeeded));
}

function tableOf<Item>(records: readonly Item[], columns: Column<Item>[]): RootContent {
  const rows = records.map((record) => columns.map(({ cell }) => cell(record)));
  return table([columns.map(({ name }) => lines(name)), ...rows]);
}

/** The introduction, and the catalogue's words unless the introduction has a legend of its own. */
function legend({ config, introduction }: Catalogue): RootContent[] {
  const opening = cleanBody(introduction.replace(/^\uFEFF?\s*# .*/, ""));
  if (/^#+ +legend\s*$/im.test(opening)) return asWritten(opening);

  const explain = (label: string, terms: readonly Term[] = []): string[] => {
    const words = terms.map(({ name, meaning }) => (meaning ? `${name} = ${meaning.replace(/\.$/, "")}` : name));
    return terms.length > 0 ? [`${label}: ${words.join("; ")}.`] : [];
  };
  const termsOf = (meanings: Record<string, string>): Term[] =>
    Object.entries(meanings).map(([name, meaning]) => ({ name, meaning }));
  const root = Object.values(config.repositories)[0]?.root?.replace(/\/$/, "");
  const entries = [
    ...(root ? [`Evidence paths are relative to \`${root}/\`.`] : []),
    ...explain("Severity", config.severities),
    ...explain("Status", config.statuses),
    ...explain("Verification", config.verifications),
    ...explain("Provenance", config.provenances),
    ...explain("Abbreviations", termsOf(config.glossary)),
  ];
  return [...asWritten(opening), heading(2, "Legend"), list(entries)];
}

const SPECIAL_IN_A_CELL = new RegExp(`${ESCAPE_OR_CODE.source}|<br`, "gis");

/** In a cell `\|` is a pipe, `<br>` a new line and `\<br>` none, so a body's own are written as entities. */
const ENTITIES: Record<string, string> = { "\\|": "&#124;", "\\\n": "&#92;\n" };

function bodyCell({ body }: CatalogueRecord): PhrasingContent[] {
  const markdown = cleanBody(body)
    .replace(SPECIAL_IN_A_CELL, (found) => ENTITIES[found] ?? unwrapCode(found).replace(/^</, "&lt;"))
    // A cell loses the space at its start, which in a body makes a code block.
    .replace(/^[ \t]/, (space) => `&#${space.charCodeAt(0)};`);
  return asWritten(tableCell(markdown));
}

/** In inline code a line break reads as a space, and `<br>` would show as typed. */
function unwrapCode(text: string): string {
  const isInlineCode = /^`{1,2}[^`]/.test(text) && !text.includes("\n\n");
  return isInlineCode ? text.replaceAll("\n", " ") : text;
}
