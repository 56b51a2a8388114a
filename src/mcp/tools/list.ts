import { z } from "zod";
import { list as listOf, text, word } from "../../../schema/values.ts";
import { count } from "../../../schema/wording.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { SORT_KEYS } from "../../catalogue/query/filter.ts";
import { selectFindings } from "../../catalogue/query/select.ts";
import { tabulate, tabulateWithWords } from "../../catalogue/query/table.ts";
import { page, recordLine } from "../lines.ts";
import { caveats, perState } from "../session.ts";
import { offset, type ToolFactory, tool } from "../tool.ts";

/** Values are checked by the query, which also takes labels and `(none)`. The schema only offers them. */
function anyOf(names: readonly string[] = []) {
  return listOf(names.length > 0 ? text.meta({ enum: [...new Set(names)] }) : text).optional();
}

function filters({ config, runtimes, areas }: Catalogue) {
  const namesOf = (terms: { name: string }[] = []): string[] => terms.map(({ name }) => name);
  const views = Object.keys(config.views);
  return {
    state: word("a state", ["open", "closed", "all"])
      .optional()
      .describe("Default: open, unless status or view is given."),
    severity: anyOf([...namesOf(config.severities), "unrated"]),
    status: anyOf(namesOf(config.statuses)),
    runtime: anyOf(namesOf(runtimes)),
    area: anyOf([...areas.keys(), ...Object.keys(config.areas)]),
    verification: anyOf(namesOf(config.verifications)),
    component: anyOf(),
    owner: anyOf().describe('"(none)" finds those without one.'),
    tag: anyOf(),
    milestone: anyOf(),
    not: anyOf().describe("Leaves findings out. Each is FILTER=VALUE, such as owner=platform."),
    text: text.optional().describe("Words that must all occur."),
    view: (views.length > 0 ? text.meta({ enum: views }) : text)
      .optional()
      .describe("One of the team's saved filters."),
    sort: z.enum(SORT_KEYS).optional().describe("Default: open and most severe first."),
    offset,
  };
}

export const list: ToolFactory = () => {
  const [plainTable, tableWithWords] = [perState(tabulate), perState(tabulateWithWords)];
  return tool({
    name: "list",
    description: "List findings, one line each. A finding must match every filter, and any one of a filter's values.",
    effect: "reads",
    input: filters,
    run({ offset, state: asked, ...options }, loaded) {
      const remarks = caveats(loaded);
      const { catalogue } = loaded;
      const state = asked ?? (options.status || options.view ? "all" : "open");
      const sort = options.sort ?? (options.view ? undefined : "open-first");
      const conditions = { ...options, sort, state: state === "all" ? [] : [state] };
      const { findings } = selectFindings(
        catalogue,
        conditions,
        (options.text ? tableWithWords : plainTable)(catalogue),
      );
      const heading = `${count(findings.length, state === "all" ? "finding" : `${state} finding`)}, of ${catalogue.findings.length} in all.`;
      return [heading, ...page(findings, offset, (finding) => recordLine(catalogue, finding)), ...remarks];
    },
  });
};
