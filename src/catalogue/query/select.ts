/** From the filters of a command to the findings that they select. */
import { didYouMean, fold, oneOf } from "../../../schema/wording.ts";
import { UsageError } from "../../base/text/errors.ts";
import type { Catalogue } from "../model/model.ts";
import { FACETS, type Filter, type FindingFacet, isFacet, NONE, parseFilter, splitValues } from "./filter.ts";
import type { Table } from "./rows.ts";
import { mistakesIn, unreadParameters } from "./spelling.ts";
import { type Answer, answerFilter } from "./table.ts";

/** Each list holds values as typed, so `a,b` is two. */
export interface FilterOptions extends Partial<Record<Exclude<FindingFacet, "inProgress">, string[]>> {
  /** `true` is any merge request. */
  inProgress?: string[] | true;
  /** Each `FIELD=VALUES`. */
  extra?: string[];
  /** Each `FACET=VALUES`. */
  not?: string[];
  text?: string;
  path?: string;
  ready?: boolean;
  only?: boolean;
  inherited?: boolean;
  /** `A,B`. */
  compare?: string;
  sort?: string;
  group?: string;
  view?: string;
}

export interface Selection extends Answer {
  /** The runtimes that were asked about, whose statuses the result should show. */
  runtimes: string[];
  isFiltered: boolean;
}

/** Throws a `UsageError` for a value that the catalogue doesn't know. */
export function selectFindings(
  catalogue: Catalogue,
  options: FilterOptions,
  tableFor: (filter: Filter) => Table,
): Selection {
  const query = conditionsOf(catalogue, options);
  const isFiltered = query.size > 0;
  const order = new URLSearchParams({ sort: options.sort ?? "", group: facetNamed(options.group ?? "") });
  for (const [name, value] of order) if (value) query.set(name, value);

  const typed = parseFilter(query);
  const answer = answerFilter(catalogue, typed, tableFor(typed));
  const { table, filter } = answer;
  const [mistake] = [...unreadParameters(order.toString()), ...mistakesIn(table, filter)];
  if (mistake) throw new UsageError(mistake.message);
  return { ...answer, runtimes: filter.include?.runtime ?? [], isFiltered };
}

function conditionsOf(catalogue: Catalogue, options: FilterOptions): URLSearchParams {
  const query = new URLSearchParams(options.view === undefined ? "" : viewQuery(catalogue, options.view));
  for (const facet of FACETS) {
    const typed = options[facet] ?? [];
    if (typed === true) query.append(`not-${facet}`, NONE);
    else for (const values of typed) query.append(facet, values);
  }
  for (const typed of options.extra ?? []) {
    const [field, values] = splitCondition(typed);
    if (!field) throw new UsageError((spell) => `${spell("extra")} takes FIELD=VALUES, such as team=payments.`);
    query.append(`extra.${field.replace(/^extra\./, "")}`, values);
  }
  for (const typed of options.not ?? []) {
    const [name, values] = splitCondition(typed);
    if (!isFacet(facetNamed(name))) {
      const facets = oneOf([...FACETS, "extra.FIELD"]);
      throw new UsageError(
        (spell) => `${spell("not")} takes FACET=VALUES, such as runtime=dbos. A facet is ${facets}.`,
      );
    }
    query.append(`not-${facetNamed(name)}`, values);
  }
  if (options.text) query.set("q", options.text);
  for (const name of ["path", "compare"] as const) if (options[name]) query.set(name, options[name]);
  for (const flag of ["ready", "only", "inherited"] as const) if (options[flag]) query.set(flag, "1");
  return query;
}

/** The name is empty unless there are both a name and a value. */
function splitCondition(typed: string): [name: string, values: string] {
  const [, name = "", values = ""] = /^([^=]*)=(.*)$/s.exec(typed) ?? [];
  return [splitValues(values).length > 0 ? name.trim() : "", values];
}

/** `in-progress`, as the flag is spelt, is `inProgress`. */
function facetNamed(typed: string): string {
  return FACETS.find((facet) => fold(facet) === fold(typed)) ?? typed;
}

function viewQuery({ config: { views } }: Catalogue, name: string): string {
  const query = Object.entries(views).find(([each]) => each.toLowerCase() === name.toLowerCase())?.[1];
  if (query === undefined)
    throw new UsageError(`catalogue.yaml has no view "${name}".${didYouMean(name, Object.keys(views))}`);
  return query;
}
