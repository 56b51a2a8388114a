import { openStatuses } from "../../catalogue/model/status.ts";
import type { Filter, FindingFacet } from "../../catalogue/query/filter.ts";
import { countValues, queryRows } from "../../catalogue/query/query.ts";
import type { FacetOption } from "../../catalogue/query/rows.ts";
import type { Site } from "../site.ts";

/** A number, and the question that it answers. Both come from one query, so a link shows exactly that many rows. */
export interface Count {
  count: number;
  filter: Filter;
}

export interface OverviewLine {
  /** Absent on the line that counts all findings. */
  runtime?: FacetOption;
  open: Count;
  severity: Count[];
  area: Count[];
}

/** Open findings for each runtime, then for the whole catalogue. */
export function overview({ table, catalogue }: Site): OverviewLine[] {
  const status = openStatuses(catalogue.config);
  return [...table.options.runtime, undefined].map((runtime) => {
    const include = { runtime: runtime && [runtime.value], status };
    const by = (facet: FindingFacet): Count[] => {
      const counts = countValues(table, { include }, facet);
      return table.options[facet].map(({ value }) => ({
        count: counts.get(value) ?? 0,
        filter: { include: { ...include, [facet]: [value] } },
      }));
    };
    return {
      runtime,
      open: { count: queryRows(table, { include }).length, filter: { include } },
      severity: by("severity"),
      area: by("area"),
    };
  });
}
