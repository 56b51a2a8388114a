/** The catalogue as one GFM page: the legend, then a table for each area. */
import type { Heading, ListItem, PhrasingContent, RootContent, Table, TableRow } from "mdast";
import type { Term } from "../../schema/config.ts";
import type { FieldName } from "../../schema/fields.ts";
import { ESCAPE_OR_CODE, tableCell } from "../base/text/markdown-text.ts";
import { asWritten, phrasing, writeMarkdown } from "../base/text/write-markdown.ts";
import type { Catalogue, CatalogueRecord, Decision, Finding } from "../catalogue/model/model.ts";
import { cleanBody } from "../catalogue/write/edit-record.ts";
import { byRuntimeColumns, cellText, fieldCell, fieldColumns, type TextColumns } from "./cells.ts";

export function findingsMarkdown(catalogue: Catalogue, findings: readonly Finding[], runtime?: string): string {
  const optional = ["runtimes", "owner", "tags", "fixedIn", "provenBy", "duplicateOf"] as const;
  const columns: TextColumns<Finding> = {
    ...fieldColumns(["id"]),
    Sev: ({ severity }) => severity,
    Finding: bodyOf,
    ...fieldColumns(["evidence", "provenance", "verification"]),
    Status: ({ status, resolution }) => (resolution ? `${status} — ${resolution}` : status),
    ...columnsInUse(findings, ["title", ...optional, "verifiedOn", "milestone", "inProgress"]),
    ...byRuntimeColumns(findings, runtime),
  };
  const areas = [...catalogue.areas].flatMap(([prefix, name]) => {
    const own = findings.filter(({ area }) => area === prefix);
    return own.length > 0 ? [heading(2, name), table(own, columns)] : [];
  });
  return `${writeMarkdown([heading(1, catalogue.config.title), ...legend(catalogue), ...areas])}\n`;
}

export function decisionsMarkdown(decisions: readonly Decision[]): string {
  const optional = columnsInUse(decisions, ["supersedes", "amends", "evidence", "tags"]);
  const columns = { ...fieldColumns(["id", "date", "status", "title"]), Decision: bodyOf, ...optional };
  return `${writeMarkdown([heading(1, "Decisions"), table(decisions, columns)])}\n`;
}

function bodyOf({ body }: CatalogueRecord): string {
  return cleanBody(body);
}

function columnsInUse(records: readonly CatalogueRecord[], names: FieldName[]): TextColumns<CatalogueRecord> {
  const isInUse = (name: FieldName): boolean =>
    records.some(
      (record) => fieldCell(record, name)?.length && !(record.type === "finding" && isImplied(record, name)),
    );
  return fieldColumns(names.filter(isInUse));
}

/** Whether the other columns say enough. Only a fix with no reason in words rests on its requests and tests. */
function isImplied({ runtimesDerived, status, resolution, duplicateOf }: Finding, name: FieldName): unknown {
  if (name === "fixedIn" || name === "provenBy") return status === "open" || resolution;
  if (name === "duplicateOf") return resolution?.includes(`Duplicate of ${duplicateOf}`);
  return name === "runtimes" && runtimesDerived;
}

function table<Item extends CatalogueRecord>(records: readonly Item[], columns: TextColumns<Item>): Table {
  const row = (cells: PhrasingContent[][]): TableRow => ({
    type: "tableRow",
    children: cells.map((children) => ({ type: "tableCell", children })),
  });
  const cell = (record: Item, read: (typeof columns)[string]): PhrasingContent[] =>
    read === bodyOf ? bodyCell(bodyOf(record)) : lines(cellText(read(record)), tableCell);
  const rows = records.map((record) => Object.values(columns).map((read) => cell(record, read)));
  return { type: "table", children: [Object.keys(columns).map((name) => lines(name)), ...rows].map(row) };
}

function heading(depth: Heading["depth"], plain: string): Heading {
  return { type: "heading", depth, children: lines(plain) };
}

/** Plain text with its line breaks, as a cell or a heading can hold it. */
function lines(plain: string, writeCode?: (typed: string) => string): PhrasingContent[] {
  return plain.split("\n").flatMap((line, at) => [...asWritten(at > 0 ? "<br>" : ""), ...phrasing(line, writeCode)]);
}

/** The introduction, and the catalogue's words unless the introduction has a legend of its own. */
function legend({ config, introduction }: Catalogue): RootContent[] {
  const opening = cleanBody(introduction.replace(/^\uFEFF?\s*# .*/, ""));
  if (/^#+ +legend\s*$/im.test(opening)) return asWritten(opening);

  const explain = (label: string, terms: readonly Term[] = []): string[] => {
    const words = terms.map(({ name, meaning }) => (meaning ? `${name} = ${meaning.replace(/\.$/, "")}` : name));
    return terms.length > 0 ? [`${label}: ${words.join("; ")}.`] : [];
  };
  const abbreviations = Object.entries(config.glossary).map(([name, meaning]) => ({ name, meaning }));
  const root = Object.values(config.repositories)[0]?.root?.replace(/\/$/, "");
  const entries = [
    ...(root ? [`Evidence paths are relative to \`${root}/\`.`] : []),
    ...explain("Severity", config.severities),
    ...explain("Status", config.statuses),
    ...explain("Verification", config.verifications),
    ...explain("Provenance", config.provenances),
    ...explain("Abbreviations", abbreviations),
  ];
  const items = entries.map(
    (entry): ListItem => ({ type: "listItem", children: [{ type: "paragraph", children: lines(entry) }] }),
  );
  return [...asWritten(opening), heading(2, "Legend"), { type: "list", spread: false, children: items }];
}

const SPECIAL_IN_A_CELL = new RegExp(`${ESCAPE_OR_CODE.source}|<br`, "gis");

/** In a cell `\|` is a pipe, `<br>` a new line and `\<br>` none, so a body's own are written as entities. */
const ENTITIES: Record<string, string> = { "\\|": "&#124;", "\\\n": "&#92;\n" };

function bodyCell(body: string): PhrasingContent[] {
  const markdown = body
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
