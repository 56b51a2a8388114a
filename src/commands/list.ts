import { z } from "zod";
import { list, word } from "../../schema/values.ts";
import { count } from "../../schema/wording.ts";
import { readTable } from "../catalogue/history/read-table.ts";
import { SORT_KEYS } from "../catalogue/query/filter.ts";
import { selectFindings } from "../catalogue/query/select.ts";
import { recordJson } from "../export/json.ts";
import { defineCommand } from "./define.ts";
import { filters } from "./filters.ts";
import { flag, option, optionalText } from "./inputs.ts";
import { listText } from "./output/list.ts";
import { offering, vocabulary, type Word, wordsNamed } from "./vocabulary.ts";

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
    return { catalogue, ...selectFindings(catalogue, input, (filter) => readTable(catalogue, filter)) };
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
  notes: ({ catalogue, findings }, { format, state = [] }) => [
    format === "text" && `${[findings.length, ...state].join(" ")} of ${count(catalogue.findings.length, "finding")}.`,
  ],
  failed: ({ findings }, { exitCode }) => exitCode && findings.length > 0,

  tool: {
    description: "List findings, one line each. A finding must match every filter, and any one of a filter's values.",
    effect: "reads",
    input: ({ text }, catalogue) => ({
      state: word("a state", ["open", "closed", "all"])
        .optional()
        .describe("Default: open, unless status or view is given."),
      severity: anyOf(vocabulary(catalogue, "severity")),
      status: anyOf(vocabulary(catalogue, "status")),
      runtime: anyOf(catalogue.runtimes),
      area: anyOf(wordsNamed([...catalogue.areas.keys(), ...Object.keys(catalogue.config.areas)])),
      verification: anyOf(vocabulary(catalogue, "verification")),
      component: anyOf(),
      owner: anyOf().describe('"(none)" finds those without one.'),
      tag: anyOf(),
      milestone: anyOf(),
      ready: z.boolean().optional().describe("Only what nothing blocks, defers or is fixing."),
      not: anyOf().describe("Leaves findings out. Each is FILTER=VALUE, such as owner=platform."),
      text: text.describe("Words that must all occur."),
      view: offering(wordsNamed(Object.keys(catalogue.config.views)))
        .optional()
        .describe("One of the team's saved filters."),
      sort: z.enum(SORT_KEYS).optional().describe("Default: open and most severe first. For what to fix next: impact."),
    }),
    prepare(given) {
      const state = given.state ?? (given.status || given.view ? "all" : "open");
      const sort = given.sort ?? (given.view ? undefined : "open-first");
      return { ...given, sort, state: state === "all" ? [] : [state] };
    },
  },
});

function anyOf(words: readonly Word[] = []) {
  return list(offering(words)).optional();
}
