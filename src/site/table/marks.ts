/** A narrow column for each runtime, whose mark says how a finding stands there. */
import { NONE } from "../../catalogue/query/filter.ts";
import { type FacetOption, isOpenIn, reachOf, valuesOf, valuesOn } from "../../catalogue/query/rows.ts";
import { escapeHtml } from "../text/html.ts";
import type { ListRow, TableData } from "./list.ts";

const MOST_COLUMNS = 8;

/** The stylesheet has a shape for each. */
const MEANINGS = {
  open: "open",
  derived: "open, going by the evidence",
  inherited: "inherited",
  fixed: "fixed",
  closed: "closed with no fix",
} as const;

interface Mark {
  shape: keyof typeof MEANINGS;
  /** For a screen reader, and for copying. */
  text: string;
}

/** None where there are too many, and the table names each finding's runtimes instead. */
export function markedRuntimes({ options }: TableData): FacetOption[] {
  const runtimes = options.runtime.filter(({ value }) => value !== NONE);
  return runtimes.length > MOST_COLUMNS ? [] : runtimes;
}

/** What lies only in shared code is tied to no runtime, and so gets no marks until its status differs on one. */
function isPlainlyShared(row: ListRow): boolean {
  return !row.on && valuesOf(row.values, "runtime")[0] === NONE;
}

export function markOf(table: TableData, row: ListRow, runtime: string): Mark | undefined {
  const reach = reachOf(table, row, runtime);
  if (!reach) return undefined;
  const values = valuesOn(row, runtime);
  const text = String(values.status);
  if (!isOpenIn(values)) return { shape: table.tones.status[text] === "fixed" ? "fixed" : "closed", text };
  if (reach !== "own") return { shape: "inherited", text: `${text}, inherited` };
  return row.derived ? { shape: "derived", text: `${text} (derived)` } : { shape: "open", text };
}

export function markCellsHtml(table: TableData, row: ListRow, runtimes: FacetOption[]): string {
  if (isPlainlyShared(row))
    return `<td class="c-shared" colspan="${runtimes.length}">shared code${row.derived ? " (derived)" : ""}</td>`;
  const cells = runtimes.map(({ value, label }) => {
    const mark = markOf(table, row, value);
    return mark
      ? `<td class="mark ${mark.shape}" title="${escapeHtml(label)}">${escapeHtml(mark.text)}</td>`
      : "<td></td>";
  });
  return cells.join("");
}

/** Explains the shapes that these rows use. An empty cell has none. */
export function explainMarks(table: TableData): [shape: string, meaning: string][] {
  const runtimes = markedRuntimes(table);
  const used = new Set<string>();
  for (const row of table.rows)
    if (!isPlainlyShared(row)) for (const { value } of runtimes) used.add(markOf(table, row, value)?.shape ?? "");
  // Derived runtimes are a guess, which can't clear the others.
  const absent = table.rows.some(({ derived }) => derived) ? "not affected, or not cited" : "not affected";
  return Object.entries({ ...MEANINGS, "": absent }).filter(([shape]) => used.has(shape));
}
