import { describe, expect, test } from "vitest";
import { FACETS, formatFilter, parseFilter } from "../../src/catalogue/query/filter.ts";
import { countValues, queryRows } from "../../src/catalogue/query/query.ts";
import { mistakesIn, prepareQuery, unreadParameters } from "../../src/catalogue/query/spelling.ts";
import { answerFilter, queryFindings, tabulate } from "../../src/catalogue/query/table.ts";
import { decisionTable } from "../../src/site/data/decision-log.ts";
import { assemble } from "../support/catalogue.js";
import { decision, finding } from "../support/project.js";

const TODAY = "2026-06-01";

const { catalogue } = assemble({
  "catalogue.yaml": "runtimes: {node: , edge: , worker: {embeds: node}}",
  "QU-1.md": finding("QU-1", { runtimes: ["node"], severity: "S3", owner: "Platform, core", tags: ["C"] }),
  "QU-2.md": finding("QU-2", {
    runtimes: ["node", "edge"],
    byRuntime: { edge: { status: "fixed", fixedIn: "!1" } },
    tags: ["C++"],
  }),
  "QU-3.md": finding("QU-3", { runtimes: "all", severity: "unrated", body: "A \\_\\_stale\\_\\_ Checkpoint." }),
  "QU-10.md": finding("QU-10", { runtimes: [], severity: "S1", tags: ["C#"] }),
});
const numbers = (query) =>
  queryFindings(catalogue, parseFilter(query), tabulate(catalogue, TODAY)).map(({ id }) => Number(id.slice(3)));

test.each([
  ["", [1, 2, 3, 10]],
  ["runtime=edge", [2, 3]],
  ["runtime=edge&status=open", [3]],
  ["runtime=edge&status=fixed", [2]],
  ["runtime=edge,node&status=open", [1, 2, 3]],
  ["status=fixed", []],
  ["runtime=worker", [3]],
  ["runtime=worker&inherited=1", [1, 2, 3, 10]],
  ["runtime=(none)", [10]],
  ["runtime=node&not-runtime=edge", [1]],
  ["runtime=node&not-runtime=edge&status=open", [1, 2]],
  ["runtime=node&only=1", []],
  ["runtime=node,worker&only=1", [1]],
  ["runtime=Node&severity=s2,S3", [1, 2]],
  ["not-severity=S1,unrated", [1, 2]],
  ["tag=C", [1]],
  ["tag=C%2B%2B,C%23", [2, 10]],
  ["owner=Platform\\, core", [1]],
  ["owner=(none)", [2, 3, 10]],
  ["q=checkpoint __STALE__", [3]],
  ["q=retry.ts", [1, 2, 3, 10]],
  ["sort=severity", [10, 2, 1, 3]],
  ["sort=-id", [10, 3, 2, 1]],
  ["runtime=egde", []],
  ["runtime=constructor&inherited=1", []],
])("%j selects %j", (query, expected) => {
  expect(numbers(query)).toEqual(expected);
});

test("a filter comes back from its address as it was", () => {
  const filter = {
    include: { owner: ["a,b", "c\\", "é & =?"], severity: ["S1", "S2"] },
    exclude: { tag: ["-x"] },
    text: "a+b",
    only: true,
  };
  expect(parseFilter(formatFilter(filter))).toMatchObject(filter);
  expect(formatFilter({ include: { runtime: ["edge"], severity: ["S1", "S2"] } })).toBe("runtime=edge&severity=S1,S2");
});

test("the decision log says that it has no runtimes, and not that the catalogue lacks one", () => {
  const { catalogue } = assemble({ "catalogue.yaml": "runtimes: {node: }", "D-1.md": decision("D-1") });
  const mistakes = mistakesIn(decisionTable({ catalogue, table: {} }), parseFilter("runtime=node&status=accepted"));
  expect(mistakes).toEqual([{ facet: "runtime", message: 'This list has no "runtime".' }]);
});

test("a finding that is fixed on some runtimes says on how many", () => {
  expect(tabulate(catalogue, TODAY).rows.map(({ progress }) => progress)).toEqual([
    undefined,
    "fixed on 1 of 2",
    undefined,
    undefined,
  ]);
});

describe("with plans, statuses by runtime and a team's own fields", () => {
  const fixed = { status: "fixed", fixedIn: "!1" };
  const { catalogue } = assemble({
    "catalogue.yaml": `
runtimes: {node: {paths: node/}, edge: {paths: edge/}, worker: {embeds: node}}
repositories: {sdk: {root: packages}}`,
    "QU-1.md": finding("QU-1", {
      ...fixed,
      severity: "S1",
      runtimes: ["node"],
      title: "Résumé upload fails in Łódź",
      extra: { team: "Pay", jira: { points: 3 } },
      evidence: ["node/src/run.ts:4"],
    }),
    "QU-2.md": finding("QU-2", {
      runtimes: ["node", "edge"],
      milestone: "2.10",
      byRuntime: { edge: { ...fixed, milestone: "2.4" }, node: { inProgress: ["!7"] } },
      extra: { team: ["Pay", "Core"] },
      tags: ["a", "b"],
      evidence: ["edge/src/run.ts:9"],
    }),
    "QU-3.md": finding("QU-3", {
      status: "untested",
      severity: "S3",
      runtimes: ["edge"],
      owner: "ana",
      evidence: ["run.ts:2"],
    }),
    "QU-4.md": finding("QU-4", { ...fixed, runtimes: ["node", "edge"], byRuntime: { edge: { status: "open" } } }),
    "QU-5.md": finding("QU-5", { severity: "S1", runtimes: [], milestone: "2.4" }),
    "QU-6.md": finding("QU-6", { runtimes: ["node", "edge"] }),
  });
  const numbersOf = (findings) => findings.map(({ id }) => Number(id.slice(3)));

  test.each([
    ["status=open", [2, 5, 6]],
    ["state=open", [2, 3, 4, 5, 6]],
    ["state=closed", [1]],
    ["state=open&runtime=edge", [3, 4, 6]],
    ["state=closed&runtime=worker&inherited=1", [1, 4]],
    ["state=open&runtime=node&not-runtime=edge", [2]],
    ["milestone=2.4", [2, 5]],
    ["milestone=2.4&runtime=node", []],
    ["milestone=2.10&runtime=worker&inherited=1", [2]],
    ["milestone=2.4&runtime=node,edge&state=open", []],
    ["milestone=(none)", [1, 3, 4, 6]],
    ["inProgress=!7", [2]],
    ["not-inProgress=(none)&runtime=edge", []],
    ["extra.team=pay", [1, 2]],
    ["extra.Team=Core", [2]],
    ["extra.jira.points=3", [1]],
    ["not-extra.team=(none),Core", [1]],
    ["q=resume lodz", [1]],
    ['q=`RÉSUMÉ` "upload"', [1]],
    ["path=edge/", [2, 3]],
    ["path=node/src/run.ts", [1]],
    ["path=edg", []],
    ["compare=node,edge", [2, 3, 4, 6]],
    ["compare=worker,edge&side=worker", [2]],
    ["compare=worker,edge&side=(both)", [6]],
    ["compare=node,worker&side=node", []],
    ["sort=open-first", [5, 2, 4, 6, 3, 1]],
    ["sort=open-first&runtime=edge", [4, 6, 3, 2]],
    ["sort=-milestone&not-milestone=(none)", [2, 5]],
  ])("%j selects %j", (query, expected) => {
    expect(numbersOf(queryFindings(catalogue, parseFilter(query), tabulate(catalogue, TODAY)))).toEqual(expected);
  });

  test.each([
    ["group=owner", { ana: [3], nobody: [1, 2, 4, 5, 6] }],
    ["group=tag&tag=a,b", { a: [2], b: [2] }],
    ["group=extra.team", { Core: [2], Pay: [1, 2], none: [3, 4, 5, 6] }],
    ["group=milestone&state=open&runtime=node,edge", { "2.10": [2], none: [3, 4, 6] }],
    ["group=runtime&state=open", { node: [2, 6], edge: [3, 4, 6], "Shared code": [5] }],
    ["group=side&compare=node,edge", { "Only on node": [2], "Only on edge": [3, 4], "On both": [6] }],
  ])("%j groups", (query, expected) => {
    const { groups } = answerFilter(catalogue, parseFilter(query), tabulate(catalogue, TODAY));
    expect(groups.map(({ label, findings }) => [label, numbersOf(findings)])).toEqual(Object.entries(expected));
  });

  test.each([
    "",
    "runtime=edge",
    "status=open&severity=S2",
    "state=open&runtime=worker&inherited=1",
    "runtime=node&only=1&tag=a",
    "not-runtime=edge&status=open",
    "not-tag=a&not-milestone=2.4",
  ])("under %j, each facet's count is the rows that choosing its value gives", (query) => {
    const [table, filter] = [tabulate(catalogue, TODAY), parseFilter(query)];
    for (const facet of [...FACETS, "extra.team"]) {
      const counts = countValues(table, filter, facet);
      for (const { value } of table.options[facet]) {
        const exclude = { ...filter.exclude, [facet]: filter.exclude[facet]?.filter((each) => each !== value) };
        const rows = queryRows(table, { ...filter, exclude, include: { ...filter.include, [facet]: [value] } });
        expect([facet, value, counts.get(value) ?? 0]).toEqual([facet, value, rows.length]);
      }
    }
  });

  test.each([
    ["runtime=edg", 'This catalogue has no runtime "edg". Did you mean "edge"? Use node, edge, worker or (none).'],
    ["not-state=fixed", 'This catalogue has no state "fixed". Use open or closed.'],
    ["extra.teem=Pay", 'No record has the field "extra.teem". Did you mean "team"?'],
    ["compare=node", "A comparison takes two different runtimes, and this one has 1."],
    ["side=node", 'This list has no "side".'],
    ["severty=S1", '"severty" is not a filter. Did you mean "severity"?'],
    ["sort=size", expect.stringContaining('Can\'t sort by "size"')],
    ["only=true", 'Write only=1, not "true".'],
    ["owner=bo&severity=unrated&extra.customer=x&utm_source=chat", undefined],
  ])("the mistake in %j is %j", (query, message) => {
    const { table, filter } = prepareQuery(tabulate(catalogue, TODAY), parseFilter(query));
    expect([...unreadParameters(query), ...mistakesIn(table, filter)][0]?.message).toEqual(message);
  });
});
