import { expect, test } from "vitest";
import { FACETS, formatFilter, parseFilter } from "../../src/catalogue/query/filter.ts";
import { countValues, queryRows } from "../../src/catalogue/query/query.ts";
import { queryFindings, tabulate } from "../../src/catalogue/query/table.ts";
import { assemble } from "../support/catalogue.js";
import { finding } from "../support/project.js";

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
const numbers = (query) => queryFindings(catalogue, parseFilter(query)).map(({ id }) => Number(id.slice(3)));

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
  ["runtime=node&only=1", [1]],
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

test.each([
  "",
  "runtime=edge",
  "status=open&severity=S2",
  "runtime=node&only=1&tag=C",
  "not-runtime=edge&status=open",
  "not-tag=C",
])("under %j, each facet's count is the rows that choosing its value gives", (query) => {
  const [table, filter] = [tabulate(catalogue), parseFilter(query)];
  for (const facet of FACETS) {
    const counts = countValues(table, filter, facet);
    for (const { value } of table.options[facet]) {
      const exclude = { ...filter.exclude, [facet]: filter.exclude[facet].filter((each) => each !== value) };
      const rows = queryRows(table, { ...filter, exclude, include: { ...filter.include, [facet]: [value] } });
      expect([facet, value, counts.get(value) ?? 0]).toEqual([facet, value, rows.length]);
    }
  }
});

test("a finding that is fixed on some runtimes says on how many", () => {
  expect(tabulate(catalogue).rows.map(({ progress }) => progress)).toEqual([
    undefined,
    "fixed on 1 of 2",
    undefined,
    undefined,
  ]);
});
