/** A list's head and rows. The build and the browser write them with the same code. */
import type { Filter } from "../../catalogue/query/filter.ts";
import { groupRows } from "../../catalogue/query/group-rows.ts";
import { queryRows } from "../../catalogue/query/query.ts";
import { type FacetOption, remarksOn } from "../../catalogue/query/rows.ts";
import type { Addresses } from "../addresses.ts";
import { badgeHtml, codeHtml, escapeHtml, statusHtml } from "../text/html.ts";
import { type Column, cellValues, columnsOf, headingOf, isUsual, statusRemark } from "./columns.ts";
import type { ListRow, Note, Scope, TableData } from "./list.ts";
import { markCellsHtml, markedRuntimes } from "./marks.ts";
import type { Range } from "./paging.ts";

/** How a list is laid out, which no filter changes. */
export interface Layout {
  at: Addresses;
  scope: Scope;
  columns: Column[];
  /** The runtimes that have a column each. */
  runtimes: FacetOption[];
}

export function layoutOf(table: TableData, scope: Scope, at: Addresses, columnChanges?: string[]): Layout {
  const columns = columnsOf(table, scope, columnChanges);
  return { at, scope, columns, runtimes: columns.includes("runtime") ? markedRuntimes(table) : [] };
}

export function tableClass({ scope, columns, runtimes }: Layout): string {
  const words = runtimes.flatMap(({ label }) => label.split(/[\s-]/));
  const isCrowded = runtimes.length + columns.length > 12 || words.some(({ length }) => length > 9);
  return ["rows", scope.of === "decisions" && "decisions", isCrowded && "crowded", columns.length > 10 && "overfull"]
    .filter(Boolean)
    .join(" ");
}

const classOf = (column: Column): string => (isUsual(column) ? `c-${column}` : "c-field");

/** Rows under one heading, or under none in a list that is not grouped. */
export interface Section {
  label?: string;
  value?: string;
  rows: ListRow[];
  filter: Filter;
}

/** `total` counts each record once, though it may stand in several sections. */
export function sectionsOf(table: TableData, filter: Filter): { sections: Section[]; total: number } {
  const rows = queryRows(table, filter);
  return {
    sections: filter.group ? groupRows(table, rows, filter, filter.group) : [{ rows, filter }],
    total: rows.length,
  };
}

export function lengthOf(sections: Section[]): number {
  return sections.reduce((sum, { rows }) => sum + rows.length, 0);
}

/** The browser turns the headings into buttons that sort. */
function headHtml({ at, scope, columns, runtimes }: Layout): string {
  const runtimeHeading = ({ value, label }: FacetOption): string =>
    `<th class="c-mark"><a href="${at.runtime(value)}">${escapeHtml(label)}</a></th>`;
  const cells = columns.map((column) =>
    column === "runtime" && runtimes.length > 0
      ? runtimes.map(runtimeHeading).join("")
      : `<th class="${classOf(column)}"${isUsual(column) ? "" : ` data-key="${escapeHtml(column)}"`}>${escapeHtml(headingOf(column, scope))}</th>`,
  );
  return `<thead><tr>${cells.join("")}</tr></thead>`;
}

/** The head, and the rows from `from` up to `to`, counted through all sections. */
export function tableHtml(table: TableData, layout: Layout, sections: Section[], [from, to]: Range): string {
  const width = layout.columns.length + Math.max(0, layout.runtimes.length - 1);
  let above = 0;
  const bodies = sections.map(({ label, rows, filter }) => {
    const shown = rows.slice(Math.max(0, from - above), Math.max(0, to - above));
    above += rows.length;
    if (shown.length === 0) return "";
    const heading = label
      ? `<tr class="group"><th scope="rowgroup" colspan="${width}">${escapeHtml(label)} <span class="count">${rows.length}</span></th></tr>`
      : "";
    return `<tbody>${heading}${shown.map((row) => rowHtml(table, layout, row, filter)).join("")}</tbody>`;
  });
  return headHtml(layout) + bodies.join("");
}

function rowHtml(table: TableData, { at, columns, runtimes }: Layout, row: ListRow, filter: Filter): string {
  const cells = columns.map((column) =>
    column === "runtime" && runtimes.length > 0
      ? markCellsHtml(table, row, runtimes)
      : `<td class="${classOf(column)}">${cellHtml(table, at, row, filter, column)}</td>`,
  );
  const tone = runtimes.length > 0 && table.tones.severity[String(row.values.severity)];
  return `<tr data-id="${row.id}"${tone === "high" || tone === "medium" ? ` class="${tone}"` : ""}>${cells.join("")}</tr>`;
}

function cellHtml(table: TableData, at: Addresses, row: ListRow, filter: Filter, column: Column): string {
  const values = cellValues(table, row, filter, column);
  const small = (text?: string | false): string => (text ? ` <small>${text}</small>` : "");
  switch (column) {
    case "id":
      return `<a href="${at.record(row.id)}" tabindex="-1">${row.id}</a>`;
    case "title": {
      const href = at.record(row.id) + (row.sites ? `#${escapeHtml(row.sites.anchor)}` : "");
      return `<a href="${href}">${codeHtml(row.title)}</a>${notesHtml(at, row, filter)}`;
    }
    case "lines": {
      const links = row.sites?.lines.map(({ label, href }) => `<a href="${escapeHtml(href)}">${label}</a>`) ?? [];
      return links.join(", ") + small(row.sites?.isPartial && "partial path");
    }
    case "severity":
      return values.map((value) => badgeHtml(table.tones, column, value)).join(" ");
    case "status":
      return statusHtml(table.tones, values, statusRemark(row));
    default:
      return escapeHtml(values.join(", ")) + small(column === "runtime" && row.derived && "(derived)");
  }
}

function notesHtml(at: Addresses, row: ListRow, filter: Filter): string {
  const remarks = remarksOn(row, filter).join(" · ");
  const notes = row.notes ?? (remarks ? [{ text: remarks, ids: row.blockers ?? [] }] : []);
  const noteHtml = ({ text, ids }: Note): string =>
    text.replace(/[^ ,]+/g, (word) =>
      ids.includes(word) ? `<a class="id" href="${at.record(word)}">${word}</a>` : escapeHtml(word),
    );
  return notes.map((note) => `<small class="relation">${noteHtml(note)}</small>`).join("");
}
