import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { CONFIG_FILE, diagnoseConfig } from "../load/parse-config.ts";
import type { Catalogue } from "../model/model.ts";
import { parseFilter } from "../query/filter.ts";
import { mistakesIn, prepareQuery, unreadParameters } from "../query/spelling.ts";
import { tabulate } from "../query/table.ts";

/** A view with a mistake shows the wrong rows under a name that people trust. The catalogue is still usable, so it warns. */
export function checkViews(catalogue: Catalogue): Diagnostic[] {
  const source = catalogue.files.find(({ path }) => path === CONFIG_FILE);
  const views = Object.entries(catalogue.config.views);
  if (!source || views.length === 0) return [];
  // No mistake depends on the day.
  const whole = tabulate(catalogue, "");
  return views.flatMap(([name, query]) => {
    const { table, filter } = prepareQuery(whole, parseFilter(query));
    return [...unreadParameters(query), ...mistakesIn(table, filter)].map(
      ({ message }): Diagnostic => ({
        ...diagnoseConfig(source, { path: ["views", name], part: "value", message }),
        severity: "warning",
      }),
    );
  });
}
