import { type Finding, findRecord } from "../../catalogue/model/model.ts";
import { isOpen, openStatuses } from "../../catalogue/model/status.ts";
import { type Filter, NONE } from "../../catalogue/query/filter.ts";
import { queryRows } from "../../catalogue/query/query.ts";
import { type TableRow as Row, valuesAsked, valuesOf } from "../../catalogue/query/rows.ts";
import type { Site } from "../site.ts";
import { type FileCount, mostCited } from "./cited-files.ts";

/** Rows, and the filter under which they show their statuses. */
export interface RowList {
  rows: Row[];
  filter: Filter;
}

export interface RuntimePage {
  bySeverity: (RowList & { severity: string })[];
  inherited: RowList;
  shared: RowList;
  closed: RowList;
  files: FileCount[];
}

/** Everything that reaches a runtime, each finding in one list, by its status on that runtime. */
export function runtimePage({ table, catalogue, citedFiles }: Site, name: string): RuntimePage {
  const status = openStatuses(catalogue.config);
  const asked: Filter = { include: { runtime: [name] }, inherited: true, sort: "severity" };
  const reached = queryRows(table, asked);
  const isOwn = (row: Row): boolean => valuesOf(row.values, "runtime").includes(name);
  const isShared = (row: Row): boolean => valuesOf(row.values, "runtime").includes(NONE);
  const isStillOpen = (row: Row): boolean =>
    valuesAsked(table, row, asked, "status").some((each) => isOpen(catalogue.config, each));
  const open = reached.filter(isStillOpen);
  const own = open.filter(isOwn);

  const everything: Filter = { ...asked, include: { runtime: [name], status } };
  return {
    bySeverity: table.options.severity
      .map(({ value: severity }) => ({
        severity,
        rows: own.filter((row) => valuesOf(row.values, "severity").includes(severity)),
        filter: { include: { runtime: [name], severity: [severity], status } },
      }))
      .filter(({ rows }) => rows.length > 0),
    inherited: { rows: open.filter((row) => !isOwn(row) && !isShared(row)), filter: everything },
    shared: { rows: open.filter(isShared), filter: everything },
    closed: {
      rows: reached.filter((row) => isOwn(row) && !isStillOpen(row)),
      filter: { include: { runtime: [name] }, exclude: { status } },
    },
    files: mostCited(citedFiles.values(), new Set(own.map(({ id }) => findRecord(catalogue, id) as Finding))),
  };
}
