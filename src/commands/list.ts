import { z } from "zod";
import { word } from "../../schema/values.ts";
import { count } from "../../schema/wording.ts";
import { readTable } from "../catalogue/history/read-table.ts";
import { type Filter, NONE, SORT_KEYS } from "../catalogue/query/filter.ts";
import { groupRows } from "../catalogue/query/group-rows.ts";
import { remarksOn, type TableRow, valuesAsked } from "../catalogue/query/rows.ts";
import { selectFindings } from "../catalogue/query/select.ts";
import type { Answer } from "../catalogue/query/table.ts";
import { recordJson } from "../export/json.ts";
import { defineCommand } from "./define.ts";
import { filters } from "./filters.ts";
import { flag, option, optionalText } from "./inputs.ts";
import { columns, paint } from "./output/style.ts";
import { anyWords, oneWord, vocabulary, wordsNamed } from "./vocabulary.ts";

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
    text: listText,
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
        .describe("Default: open, or all with status or view."),
      severity: anyWords(vocabulary(catalogue, "severity")),
      status: anyWords(vocabulary(catalogue, "status")),
      runtime: anyWords(catalogue.runtimes),
      area: anyWords(wordsNamed([...catalogue.areas.keys(), ...Object.keys(catalogue.config.areas)])),
      verification: anyWords(vocabulary(catalogue, "verification")),
      component: anyWords([]),
      owner: anyWords([], '"(none)" finds those without one.'),
      tag: anyWords([]),
      milestone: anyWords([]),
      ready: z.boolean().optional().describe("Only what nothing blocks, defers or is fixing."),
      not: anyWords([], "Leaves findings out. Each is FILTER=VALUE, such as owner=platform."),
      text: text.describe("Words that must all occur."),
      view: oneWord(wordsNamed(Object.keys(catalogue.config.views)), "One of the team's saved filters."),
      sort: z.enum(SORT_KEYS).optional().describe("Default: open and most severe first. For what to fix next: impact."),
    }),
    prepare(given) {
      const state = given.state ?? (given.status || given.view ? "all" : "open");
      const sort = given.sort ?? (given.view ? undefined : "open-first");
      return { ...given, sort, state: state === "all" ? [] : [state] };
    },
  },
});

/** A line for each finding, under a heading for each group if the filter has any. */
function listText({ table, filter, rows, findings }: Answer): string {
  const stated = new Map(findings.map(({ id, runtimes }) => [id, [runtimes].flat().join(",") || "shared"]));
  const cellsOf = (row: TableRow, asked: Filter): string[] => {
    const cell = (facet: "severity" | "status" | "milestone" | "inProgress"): string =>
      valuesAsked(table, row, asked, facet)
        .filter((value) => value !== NONE)
        .join(", ");
    const progress = row.progress && !asked.include?.runtime?.length ? ` (${row.progress})` : "";
    const remarks = remarksOn(row, asked);
    const plans = [cell("milestone"), cell("inProgress")];
    return [
      paint("bold", row.id),
      cell("severity"),
      cell("status") + progress,
      ...plans,
      paint("dim", stated.get(row.id) ?? ""),
      row.title + (remarks.length > 0 ? `  ${paint("dim", `(${remarks.join("; ")})`)}` : ""),
    ];
  };
  const linesOf = (some: TableRow[], asked: Filter): string => {
    const cells = some.map((row) => cellsOf(row, asked));
    const isUsed = cells[0]?.map((_, column) => cells.some((row) => row[column]));
    return columns(cells.map((row) => row.filter((_, column) => isUsed?.[column])));
  };
  if (!filter.group) return linesOf(rows, filter);
  return groupRows(table, rows, filter, filter.group)
    .map((group) => `${paint("bold", group.label)} (${group.rows.length})\n${linesOf(group.rows, group.filter)}`)
    .join("\n\n");
}
