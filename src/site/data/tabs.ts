/** The tabs above each kind of list. */
import { capitalize } from "../../../schema/wording.ts";
import { type Filter, parseFilter, withFilter } from "../../catalogue/query/filter.ts";
import { queryRows } from "../../catalogue/query/query.ts";
import type { Table } from "../../catalogue/query/rows.ts";
import { queryFindings } from "../../catalogue/query/table.ts";
import type { Site } from "../site.ts";
import { OPEN } from "./tally.ts";

export interface Tab {
  label: string;
  href: string;
  count: number;
}

function tabsOf(table: Table, page: string, filters: [label: string, filter: Filter][]): Tab[] {
  return filters.map(([label, filter]) => ({
    label,
    href: withFilter(page, filter),
    count: queryRows(table, filter).length,
  }));
}

export function stateTabs(table: Table, page: string): Tab[] {
  return tabsOf(table, page, [
    ["All", {}],
    ["Not closed", OPEN],
    ["Next", { ready: true, sort: "impact" }],
    ["Closed", { include: { state: ["closed"] } }],
  ]);
}

/** The team's views keep their queries as written, so that a mistake in one is still reported on the page. */
export function viewTabs({ catalogue, table, at }: Site): Tab[] {
  return Object.entries(catalogue.config.views).map(([label, query]) => ({
    label,
    href: `${at.home}?${new URLSearchParams(query).toString().replaceAll("%2C", ",")}`,
    count: queryFindings(catalogue, parseFilter(query), table).length,
  }));
}

export function decisionTabs(table: Table, page: string): Tab[] {
  const statuses = table.options.status
    .filter(({ value }) => value.toLowerCase() !== "accepted")
    .map(({ value }): [string, Filter] => [capitalize(value), { include: { status: [value] } }]);
  const tabs = tabsOf(table, page, [["All", {}], ["In force", { include: { inForce: ["yes"] } }], ...statuses]);
  return tabs.filter(({ count }) => count > 0);
}
