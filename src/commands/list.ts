import { z } from "zod";
import { list, word } from "../../schema/values.ts";
import { count } from "../../schema/wording.ts";
import { derive } from "../base/cache/cache.ts";
import { SORT_KEYS } from "../catalogue/query/filter.ts";
import { selectFindings } from "../catalogue/query/select.ts";
import { tabulate, tabulateWithWords } from "../catalogue/query/table.ts";
import { recordJson } from "../export/json.ts";
import { defineCommand } from "./define.ts";
import { filters } from "./filters.ts";
import { option, optionalText } from "./inputs.ts";
import { recordLine } from "./output/brief.ts";
import { listText } from "./output/list.ts";

export default defineCommand({
  examples: [
    "--runtime temporal --severity S1 --state open",
    "--runtime temporal --not runtime=dbos",
    "--state open --group owner",
  ],
  input: {
    ...filters,
    group: option("facet", "list them under each owner, tag, milestone, extra.FIELD or other facet", optionalText),
  },

  run(input, context) {
    const catalogue = context.catalogue();
    const table = derive(catalogue.cache, catalogue, input.text ? tabulateWithWords : tabulate);
    return { catalogue, ...selectFindings(catalogue, input, table) };
  },

  formats: {
    text: (selection) => listText(selection),
    json: ({ findings, groups }) => ({
      findings: findings.map(recordJson),
      groups: groups?.map(({ findings, ...group }) => ({ ...group, ids: findings.map(({ id }) => id) })),
    }),
  },
  notes: ({ catalogue, findings }, { format }) => [
    format === "text" && `${findings.length} of ${count(catalogue.findings.length, "finding")}.`,
  ],

  tool: {
    description: "List findings, one line each. A finding must match every filter, and any one of a filter's values.",
    effect: "reads",
    input: ({ text }, { config, runtimes, areas }) => ({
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
      text: text.describe("Words that must all occur."),
      view: suggesting(Object.keys(config.views)).optional().describe("One of the team's saved filters."),
      sort: z.enum(SORT_KEYS).optional().describe("Default: open and most severe first."),
    }),
    prepare(given) {
      const state = given.state ?? (given.status || given.view ? "all" : "open");
      const sort = given.sort ?? (given.view ? undefined : "open-first");
      return { ...given, sort, state: state === "all" ? [] : [state] };
    },
    answer: ({ catalogue, findings }, { state = [] }) => ({
      head: [`${count(findings.length, [...state, "finding"].join(" "))}, of ${catalogue.findings.length} in all.`],
      items: findings.map((finding) => recordLine(catalogue, finding)),
    }),
  },
});

/** Values are checked by the query, which also takes labels and `(none)`. The schema only offers them. */
function suggesting(names: readonly string[]): z.ZodString {
  return names.length > 0 ? z.string().meta({ enum: [...new Set(names)] }) : z.string();
}

function anyOf(names: readonly string[] = []) {
  return list(suggesting(names)).optional();
}

function namesOf(terms: readonly { name: string }[] = []): string[] {
  return terms.map(({ name }) => name);
}
