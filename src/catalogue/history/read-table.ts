import { derive } from "../../base/cache/cache.ts";
import type { Catalogue } from "../model/model.ts";
import { type Filter, NONE } from "../query/filter.ts";
import type { Table } from "../query/rows.ts";
import { tabulate } from "../query/table.ts";
import { readHistory } from "./history.ts";
import { withRanking } from "./ranked-table.ts";
import { today } from "./today.ts";

const tablesByDay = (): Map<string, Table> => new Map();

/** Today's table, with as much as this filter reads. Git is asked only for an age, or for a milestone that is gone. */
export function readTable(catalogue: Catalogue, { sort, include, exclude }: Filter): Table {
  const day = today();
  const tables = derive(catalogue.cache, catalogue, tablesByDay);
  const table = tables.get(day) ?? tabulate(catalogue, day);
  tables.set(day, table);

  const isInUse = (typed: string): boolean =>
    typed === NONE || table.options.milestone.some(({ value }) => value === typed);
  const milestones = [...(include?.milestone ?? []), ...(exclude?.milestone ?? [])];
  const needsPast = sort === "age" || sort === "impact" || !milestones.every(isInUse);
  return needsPast ? withRanking(catalogue, table, readHistory(catalogue), day) : table;
}
