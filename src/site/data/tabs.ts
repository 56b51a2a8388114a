/** The usual queries of each kind of list. */
import { capitalize } from "../../../schema/wording.ts";
import { type Filter, parseFilter, withFilter } from "../../catalogue/query/filter.ts";
import { queryRows } from "../../catalogue/query/query.ts";
import { queryFindings } from "../../catalogue/query/table.ts";
import type { Site } from "../site.ts";
import type { Scope, TableData } from "../table/list.ts";
import { OPEN } from "./tally.ts";

export interface Tab {
  label: string;
  href: string;
  count?: number;
}

export function tabsOf({ catalogue, at }: Site, table: TableData, scope: Scope): Tab[] {
  if (scope.of === "file" || scope.of === "board") return [];
  const page = "name" in scope ? at[scope.of](scope.name) : at.page(scope.of === "decisions" ? "decisions/" : "");
  const tab = (label: string, filter: Filter): Tab => ({
    label,
    href: withFilter(page, filter),
    count: queryRows(table, filter).length,
  });

  if (scope.of === "decisions") {
    const statuses = table.options.status
      .filter(({ value }) => value.toLowerCase() !== "accepted")
      .map(({ value }) => tab(capitalize(value), { include: { status: [value] } }));
    const tabs = [tab("All", {}), tab("In force", { include: { inForce: ["yes"] } }), ...statuses];
    return tabs.filter(({ count }) => count !== 0);
  }
  // The team's views keep their queries as written, so that a mistake in one is still reported on the page.
  const views = Object.entries(scope.of === "findings" ? catalogue.config.views : {}).map(([label, query]) => ({
    label,
    href: `${page}?${new URLSearchParams(query).toString().replaceAll("%2C", ",")}`,
    count: queryFindings(catalogue, parseFilter(query), table).length,
  }));
  const closed = tab("Closed", { include: { state: ["closed"] } });
  return [tab("All", {}), tab("Not closed", OPEN), tab("Next", { ready: true, sort: "impact" }), closed, ...views];
}

/** The queues, as filters of the agenda. An empty one has a tab only on its own page. */
export function queueTabs({ at, queues }: Site, current?: string): Tab[] {
  const tabs = queues
    .filter(({ name, entries }) => entries.length > 0 || name === current)
    .map(({ name, title, entries }) => ({ label: title, href: at.triage(name), count: entries.length }));
  return [{ label: "All", href: at.triage() }, ...tabs];
}
