import { type Filter, NONE } from "../../catalogue/query/filter.ts";
import { groupRows } from "../../catalogue/query/group-rows.ts";
import { remarksOn, type TableRow, valuesAsked } from "../../catalogue/query/rows.ts";
import type { Answer } from "../../catalogue/query/table.ts";
import { columns, paint } from "./style.ts";

/** A line for each finding, under a heading for each group if the filter has any. */
export function listText({ table, filter, rows, findings }: Answer): string {
  const stated = new Map(findings.map(({ id, runtimes }) => [id, [runtimes].flat().join(",") || "shared"]));
  const cellsOf = (row: TableRow, asked: Filter): string[] => {
    const cell = (facet: "severity" | "status" | "milestone" | "inProgress"): string =>
      valuesAsked(table, row, asked, facet)
        .filter((value) => value !== NONE)
        .join(", ");
    const progress = row.progress && !asked.include?.runtime?.length ? ` (${row.progress})` : "";
    const remarks = remarksOn(row, asked);
    const plans = [cell("milestone"), cell("inProgress")];
    return [
      paint("bold", row.id),
      cell("severity"),
      cell("status") + progress,
      ...plans,
      paint("dim", stated.get(row.id) ?? ""),
      row.title + (remarks.length > 0 ? `  ${paint("dim", `(${remarks.join("; ")})`)}` : ""),
    ];
  };
  const linesOf = (some: TableRow[], asked: Filter): string => {
    const cells = some.map((row) => cellsOf(row, asked));
    const isUsed = cells[0]?.map((_, column) => cells.some((row) => row[column]));
    return columns(cells.map((row) => row.filter((_, column) => isUsed?.[column])));
  };
  if (!filter.group) return linesOf(rows, filter);
  return groupRows(table, rows, filter, filter.group)
    .map((group) => `${paint("bold", group.label)} (${group.rows.length})\n${linesOf(group.rows, group.filter)}`)
    .join("\n\n");
}
