import { expect, test } from "vitest";
import { parseFilter } from "../../src/catalogue/query/filter.ts";
import { queryRows } from "../../src/catalogue/query/query.ts";
import { queryFindings, tabulate } from "../../src/catalogue/query/table.ts";
import { tonesOf } from "../../src/site/data/tones.ts";
import { cellValues } from "../../src/site/table/columns.ts";
import { scopedTable } from "../../src/site/table/list.ts";
import { markOf } from "../../src/site/table/marks.ts";
import { compareCatalogues } from "../../src/triage/release/compare.ts";
import { assemble } from "../support/catalogue.js";
import { finding, project } from "../support/project.js";

const TODAY = "2026-06-01";

const CONFIG = "runtimes: {a: {paths: a/}, b: {paths: b/}, ab: {paths: ab/, embeds: [a, b]}, c: {paths: c/}}";
const NAMES = ["a", "b", "ab", "c"];
const fixed = { status: "fixed", fixedIn: "!1" };

function catalogueOf(fields) {
  const { catalogue } = assemble({ "catalogue.yaml": CONFIG, ...(fields && { "QU-1.md": finding("QU-1", fields) }) });
  const table = { ...tabulate(catalogue, TODAY), tones: tonesOf(catalogue.config) };
  const lists = (query) => queryFindings(catalogue, parseFilter(query), tabulate(catalogue, TODAY)).length > 0;
  return { catalogue, table, row: table.rows[0], lists };
}

test.each([
  ["a shared site beside a runtime's", { evidence: ["core/x.ts:1", "a/x.ts:1"] }, NAMES, []],
  ["both sites in one item", { evidence: ["a/x.ts:1 and core/x.ts:1"] }, NAMES, []],
  ["a shared site and a witness", { evidence: ["core/x.ts:1"], witnessedBy: ["retry|a"] }, NAMES, []],
  ["a shared site and a fix on one", { evidence: ["core/x.ts:1"], byRuntime: { c: fixed } }, ["a", "b", "ab"], ["c"]],
  ["no site and a fix on one", { evidence: [{ note: "Seen." }], byRuntime: { c: fixed } }, ["a", "b", "ab"], ["c"]],
  ["shared code as a contrast", { evidence: ["c/x.ts:1", { contrast: "core/x.ts:1" }] }, ["c"], []],
  ["stated runtimes and a shared site", { runtimes: ["c"], evidence: ["core/x.ts:1"] }, ["c"], []],
  ["an inherited fix", { runtimes: ["a", "c"], byRuntime: { a: fixed } }, ["c"], ["a", "ab"]],
  ["a fix where it is inherited", { runtimes: ["a"], byRuntime: { ab: fixed } }, ["a"], ["ab"]],
  ["a fix in one of two embedded", { runtimes: ["a", "b"], byRuntime: { a: fixed } }, ["b", "ab"], ["a"]],
  ["a plan over an inherited fix", { runtimes: ["a"], byRuntime: { a: fixed, ab: { milestone: "2" } } }, ["ab"], ["a"]],
  [
    "a plan over an inherited relapse",
    { runtimes: ["a"], ...fixed, byRuntime: { a: { status: "open" }, ab: { milestone: "2" } } },
    ["a", "ab"],
    [],
  ],
  ["shared code fixed in one embedded", { runtimes: [], byRuntime: { a: fixed } }, ["b", "ab", "c"], ["a"]],
  [
    "a status on an unlisted runtime",
    { runtimes: ["a"], ...fixed, byRuntime: { c: { status: "open" } } },
    ["c"],
    ["a", "ab"],
  ],
])("with %s, filters, marks, pages and release notes agree", (_, fields, open, closed) => {
  const { catalogue, table, row, lists } = catalogueOf(fields);
  for (const name of NAMES) {
    const status = open.includes(name) ? "open" : closed.includes(name) ? "fixed" : undefined;
    const notes = compareCatalogues(catalogueOf().catalogue, catalogue, name);
    expect({
      name,
      filter:
        ["open", "fixed"].filter((each) => lists(`runtime=${name}&inherited=1&status=${each}`)).join() || undefined,
      mark: markOf(table, row, name)?.text.replace(/, inherited| \(derived\)/, ""),
      page: scopedTable(table, { of: "runtime", name }).rows[0]?.values.status.join(),
      notes: [...notes.known, ...notes.fixed][0]?.status,
    }).toEqual({ name, filter: status, mark: status, page: status, notes: status });

    const isOpenElsewhere = `runtime=${NAMES}&inherited=1&state=open&not-runtime=${name}`;
    expect(lists(isOpenElsewhere), name).toBe(open.length > 0 && status !== "open");
    for (const other of NAMES.filter((each) => each !== name))
      expect(lists(`compare=${name},${other}&side=${name}`), other).toBe(status === "open" && !open.includes(other));
  }
});

test("a finding is not only on its runtime while another inherits it", () => {
  expect(catalogueOf({ runtimes: ["a"] }).lists("runtime=a&only=1")).toBe(false);
  expect(catalogueOf({ runtimes: ["a"] }).lists("runtime=a,ab&only=1")).toBe(true);
  expect(catalogueOf({ runtimes: ["a"], byRuntime: { ab: fixed } }).lists("runtime=a&only=1&state=open")).toBe(true);
  expect(catalogueOf({ evidence: ["core/x.ts:1", "c/x.ts:1"] }).lists("runtime=c&only=1")).toBe(false);
  expect(catalogueOf({ runtimes: [] }).lists("runtime=(none)&only=1")).toBe(true);
});

test("a runtime's page shows its own status, also under a filter by another runtime", () => {
  const { table } = catalogueOf({ runtimes: ["a", "c"], byRuntime: { c: fixed } });
  const page = scopedTable(table, { of: "runtime", name: "c" });
  expect(cellValues(page, page.rows[0], parseFilter("runtime=a"), "status")).toEqual(["fixed"]);
  expect(queryRows(page, parseFilter("runtime=a&state=open"))).toEqual([]);
});

test.each([
  [{ runtimes: ["a"], byRuntime: { ab: fixed } }, ["a (open)", "ab (fixed)"]],
  [{ runtimes: [], byRuntime: { c: fixed } }, ["c (fixed)", "Shared code (open)"]],
])("the exported cell of %j keeps the fix", (fields, expected) => {
  const { table, row } = catalogueOf(fields);
  expect(cellValues(table, row, {}, "runtime")).toEqual(expected);
});

test.each(["set QU-1 runtimes+=ab", "set QU-1 runtimes-=a", "split QU-1 Apart --runtime a"])(
  "`%s` keeps a finding on a runtime that it reached through shared code",
  async (command) => {
    const evidence = ["core/x.ts:1", "a/x.ts:1", "b/x.ts:1"];
    const work = project({ "findings/catalogue.yaml": CONFIG, "findings/QU-1.md": finding("QU-1", { evidence }) });
    expect((await work.run(...command.split(" "))).status).toBe(0);
    expect((await work.run("list", "--runtime", "c", "--inherited")).stdout).toMatch(/^QU-1 /);
  },
);

test("an export for one runtime keeps the fix that it inherits", async () => {
  const fields = { runtimes: ["a", "c"], byRuntime: { a: fixed } };
  const work = project({ "findings/catalogue.yaml": CONFIG, "findings/QU-1.md": finding("QU-1", fields) });
  expect((await work.run("export", "--format", "csv", "--runtime", "ab", "--inherited")).stdout).toMatch(
    /,fixed,.*!1/s,
  );
});
