import { UNRATED } from "../../../schema/config.ts";
import { didYouMean, oneOf } from "../../../schema/wording.ts";
import { UsageError } from "../../text/errors.ts";
import type { Catalogue, Finding } from "../model/model.ts";
import { FACETS, type Facet, NONE, parseFilter, splitValues } from "./filter.ts";
import { respell } from "./query.ts";
import { queryFindings, tabulate } from "./table.ts";

export interface FilterOptions extends Partial<Record<Facet | "not", string[]>> {
  text?: string;
  only?: boolean;
  inherited?: boolean;
  sort?: string;
  view?: string;
}

/** A value outside these is a typo, where an unused owner or tag is a fair question with no rows. */
const CLOSED_FACETS: Facet[] = ["runtime", "severity", "status", "verification", "area"];

export interface Selection {
  findings: Finding[];
  /** The runtimes that were asked about, whose statuses the result should show. */
  runtimes: string[];
  isFiltered: boolean;
}

export function selectFindings(catalogue: Catalogue, options: FilterOptions): Selection {
  const query = new URLSearchParams(options.view === undefined ? "" : viewQuery(catalogue, options.view));
  for (const facet of FACETS) for (const values of options[facet] ?? []) query.append(facet, values);
  for (const typed of options.not ?? []) {
    const [, facet = "", values = ""] = /^([^=]*)=(.*)$/s.exec(typed) ?? [];
    if (!FACETS.some((known) => known === facet) || splitValues(values).length === 0) {
      throw new UsageError(`--not takes FACET=VALUES, such as runtime=dbos. A facet is ${oneOf(FACETS)}.`);
    }
    query.append(`not-${facet}`, values);
  }
  if (options.text) query.set("q", options.text);
  for (const flag of ["only", "inherited"] as const) if (options[flag]) query.set(flag, "1");
  const isFiltered = query.size > 0;
  if (options.sort) query.set("sort", options.sort);

  const table = tabulate(catalogue);
  const filter = respell(table, parseFilter(query));
  for (const facet of CLOSED_FACETS) {
    const known = table.options[facet].map(({ value }) => value);
    const allowed = [...known, NONE, UNRATED, ...Object.keys(catalogue.config.areas)];
    const unknown = [...(filter.include?.[facet] ?? []), ...(filter.exclude?.[facet] ?? [])].find(
      (value) => !allowed.includes(value),
    );
    if (unknown !== undefined && known.length > 0) {
      throw new UsageError(
        `This catalogue has no ${facet} "${unknown}".${didYouMean(unknown, known)} Use ${oneOf(known)}.`,
      );
    }
  }
  return { findings: queryFindings(catalogue, filter, table), runtimes: filter.include?.runtime ?? [], isFiltered };
}

function viewQuery({ config: { views } }: Catalogue, name: string): string {
  const query = Object.entries(views).find(([each]) => each.toLowerCase() === name.toLowerCase())?.[1];
  if (query === undefined)
    throw new UsageError(`catalogue.yaml has no view "${name}".${didYouMean(name, Object.keys(views))}`);
  return query;
}
