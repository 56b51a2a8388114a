import { z } from "zod";
import { list, word } from "../../schema/values.ts";
import { count } from "../../schema/wording.ts";
import { readTable } from "../catalogue/history/read-table.ts";
import { SORT_KEYS } from "../catalogue/query/filter.ts";
import { remarksOn } from "../catalogue/query/rows.ts";
import { selectFindings } from "../catalogue/query/select.ts";
import { recordJson } from "../export/json.ts";
import { defineCommand } from "./define.ts";
import { filters } from "./filters.ts";
import { flag, option, optionalText } from "./inputs.ts";
import { recordLine } from "./output/brief.ts";
import { listText } from "./output/list.ts";

export default defineCommand({
  examples: [
    "--runtime temporal --severity S1 --state open",
    "--runtime temporal --not runtime=dbos",
    "--state open --group owner",
    "--ready --sort impact",
    "--milestone 2.5 --state open --exit-code",
  ],
  input: {
    ...filters,
    group: option("facet", "list them under each owner, tag, milestone, extra.FIELD or other facet", optionalText),
    exitCode: flag("exit with 1 if any finding is listed"),
  },

  run(input, context) {
    const catalogue = context.catalogue();
    const selection = selectFindings(catalogue, input, (filter) => readTable(catalogue, filter));
    return { catalogue, ...selection, isHeld: Boolean(input.exitCode) && selection.rows.length > 0 };
  },

  formats: {
    text: (selection) => listText(selection),
    json: ({ findings, rows, groups }) => ({
      findings: findings.map((finding, index) => ({
        ...recordJson(finding),
        blockers: rows[index]?.blockers,
        impact: rows[index]?.impact?.reason,
      })),
      groups: groups?.map(({ findings, ...group }) => ({ ...group, ids: findings.map(({ id }) => id) })),
    }),
  },
  notes: ({ catalogue, findings }, { format }) => [
    format === "text" && `${findings.length} of ${count(catalogue.findings.length, "finding")}.`,
  ],
  failed: ({ isHeld }) => isHeld,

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
      ready: z.boolean().optional().describe("Only what nothing blocks, defers or is fixing."),
      not: anyOf().describe("Leaves findings out. Each is FILTER=VALUE, such as owner=platform."),
      text: text.describe("Words that must all occur."),
      view: suggesting(Object.keys(config.views)).optional().describe("One of the team's saved filters."),
      sort: z.enum(SORT_KEYS).optional().describe("Default: open and most severe first. For what to fix next: impact."),
    }),
    prepare(given) {
      const state = given.state ?? (given.status || given.view ? "all" : "open");
      const sort = given.sort ?? (given.view ? undefined : "open-first");
      return { ...given, sort, state: state === "all" ? [] : [state] };
    },
    answer: ({ catalogue, findings, rows, filter }, { state = [] }) => ({
      head: [`${count(findings.length, [...state, "finding"].join(" "))}, of ${catalogue.findings.length} in all.`],
      items: findings.map((finding, index) =>
        recordLine(catalogue, finding, rows[index] && remarksOn(rows[index], filter)),
      ),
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
