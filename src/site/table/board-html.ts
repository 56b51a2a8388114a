/** A list as a board: a lane for each group, and a column for each stage. The build and the browser both write it. */
import { type Filter, NONE, narrowed, STAGES, type Stage } from "../../catalogue/query/filter.ts";
import { groupRows } from "../../catalogue/query/group-rows.ts";
import { remarksOn, valuesAsked } from "../../catalogue/query/rows.ts";
import type { Addresses } from "../addresses.ts";
import { badgeHtml, codeHtml, escapeHtml } from "../text/html.ts";
import type { ListRow, TableData } from "./list.ts";
import type { Section } from "./rows-html.ts";

const HEADINGS: Record<Stage, string> = {
  blocked: "Blocked",
  ready: "Ready",
  "in-progress": "In progress",
  deferred: "Deferred",
  closed: "Closed lately",
};

/** A board is read at a glance, and the table has the rest. The more lanes, the fewer cards in each column. */
const MOST = { lanes: 30, cards: 20, cardsPerStage: 100, leastCards: 3 };

export function boardHtml(table: TableData, at: Addresses, lanes: Section[]): string {
  const shown = lanes.slice(0, MOST.lanes);
  const most = Math.min(MOST.cards, Math.max(MOST.leastCards, Math.floor(MOST.cardsPerStage / shown.length)));
  const linkToRest = (length: number, filter: Filter, noun = ""): string =>
    length > 0 ? `<p><a href="${escapeHtml(at.table(filter))}">${length} more${noun}</a></p>` : "";

  const laneHtml = ({ label = "All", value, rows, filter }: Section): string => {
    const byStage = groupRows(table, rows, filter, "stage");
    const lane = { ...narrowed(filter, filter.group && value ? { [filter.group]: [value] } : {}), group: undefined };
    const columns = STAGES.map((stage) => {
      const cards = byStage.find((group) => group.value === stage)?.rows ?? [];
      const items = cards.slice(0, most).map((row) => cardHtml(table, at, row, filter));
      const rest = linkToRest(cards.length - most, narrowed(lane, { stage: [stage] }));
      return `<div><h3>${HEADINGS[stage]} <span class="count">${cards.length}</span></h3><ol class="lines">${items.join("")}</ol>${rest}</div>`;
    });
    return `<section><h2>${escapeHtml(label)} <span class="count">${rows.length}</span></h2>${columns.join("")}</section>`;
  };
  const last = lanes.at(-1);
  return (
    shown.map(laneHtml).join("") +
    (last ? linkToRest(lanes.length - shown.length, last.filter, " lanes, in the table") : "")
  );
}

function cardHtml(table: TableData, at: Addresses, row: ListRow, filter: Filter): string {
  const { id, title, closedOn, progress } = row;
  const plans = (["owner", "milestone", "inProgress"] as const)
    .filter((facet) => facet !== filter.group)
    .flatMap((facet) => valuesAsked(table, row, filter, facet).filter((value) => value !== NONE));
  const facts = [
    ...plans,
    ...remarksOn(row, filter),
    closedOn ? `${row.values.status} on ${closedOn}` : progress,
  ].filter(Boolean);
  const head = `<a class="id" href="${at.record(id)}">${id}</a> ${badgeHtml(table.tones, "severity", String(row.values.severity))}`;
  const button = `<button type="button" class="scripted" aria-label="Decide ${id}">Decide</button>`;
  return `<li data-card="${id}">${head} ${button}<p>${codeHtml(title)}</p>${facts.length > 0 ? `<small>${escapeHtml(facts.join(" · "))}</small>` : ""}</li>`;
}
