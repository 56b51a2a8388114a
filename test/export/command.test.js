import { parse } from "csv-parse/sync";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { decision, finding, project } from "../support/project.js";

const repository = project({
  "findings/catalogue.yaml":
    "title: Queue\nareas: {QU: Retries}\nseverities: {S1: Data is lost., S2: Bounded., S3: Latent.}\nrepositories: {code: {root: libs}}\n",
  "findings/QU-1.md": finding("QU-1", {
    title: "=cmd|x",
    severity: "S1",
    evidence: ["w/a.ts:8-9", "contrast: w/b.ts:1"],
  }),
  "findings/QU-2.md": finding("QU-2", { severity: "S3", status: "withdrawn", resolution: "Meant.", related: ["QU-9"] }),
  "findings/D-1.md": decision("D-1"),
});
const exported = async (...args) => (await repository.run("export", "--format", ...args)).stdout;

test("CSV follows the filters, and a formula stays text", async () => {
  const rows = parse(await exported("csv", "--status", "open"), { bom: true, columns: true });
  expect(rows).toMatchObject([{ ID: "QU-1", Title: "'=cmd|x", Evidence: "• w/a.ts:8-9\n• contrast: w/b.ts:1" }]);
});

test("markdown is the legend, then a table for each area", async () => {
  const page = await exported("markdown", "--severity", "S1");
  expect(page).toContain(
    "# Queue\n\n## Legend\n\n- Evidence paths are relative to `libs/`.\n- Severity: S1 = Data is lost; S2",
  );
  expect(page.slice(page.indexOf("## Retries"))).toBe(String.raw`## Retries

| ID | Sev | Finding | Evidence | Provenance | Verification | Status | Title |
| - | - | - | - | - | - | - | - |
| QU-1 | S1 | It goes wrong. | • w/a.ts:8-9<br>• contrast: w/b.ts:1 | | verified | open | =cmd\|x |
`);
});

test("SARIF locates defect sites from the top of the repository, and suppresses what is closed", async () => {
  const [open, closed] = JSON.parse(await exported("sarif", "--with-closed")).runs[0].results;
  expect(open).toMatchObject({
    ruleId: "QU-1",
    level: "error",
    locations: [
      { physicalLocation: { artifactLocation: { uri: "libs/w/a.ts" }, region: { startLine: 8, endLine: 9 } } },
    ],
  });
  expect(open.suppressions).toBeUndefined();
  expect(closed).toMatchObject({ level: "note", suppressions: [{ justification: "withdrawn: Meant." }] });
});

test("asked about one runtime, a sheet and a scan give the status there", async () => {
  const byRuntime = { go: { status: "fixed", fixedIn: ["!7"] } };
  const { run } = project({ "findings/QU-1.md": finding("QU-1", { runtimes: ["go", "jvm"], byRuntime }) });
  const sheet = async (...args) =>
    parse((await run("export", "--format", "csv", ...args)).stdout, { bom: true, columns: true });
  expect(await sheet("--runtime", "go")).toMatchObject([{ Status: "fixed", "Fixed in": "!7", "On runtime": "go" }]);
  expect(await sheet("--runtime", "jvm")).toMatchObject([{ Status: "open" }]);
  const scan = async (...args) =>
    JSON.parse((await run("export", "--format", "sarif", ...args)).stdout).runs[0].results;
  expect(await scan("--runtime", "go", "--with-closed")).toMatchObject([
    { suppressions: [{ justification: "fixed" }] },
  ]);
  expect(await scan("--runtime", "go")).toEqual([]);
  expect(await scan()).toHaveLength(1);
});

test("overrides and planning fields have columns, after those that spreadsheets already refer to", async () => {
  const { run } = project({
    "findings/QU-1.md": finding("QU-1", {
      runtimes: ["go", "jvm"],
      expectedToFail: ["a, b"],
      verifiedOn: "2026-01-05",
      milestone: "v2",
      inProgress: ["!8"],
      extra: { team: "x" },
      byRuntime: { go: { status: "fixed", resolution: "=Drained.", expectedToFail: [] } },
    }),
  });
  const [header, row] = parse((await run("export", "--format", "csv")).stdout, { bom: true });
  expect(header.map((name, index) => [name, row[index]]).slice(24)).toEqual([
    ["extra.team", "x"],
    ["Expected to fail", "• a, b"],
    ["Verified on", "2026-01-05"],
    ["Milestone", "v2"],
    ["In progress", "!8"],
    ["byRuntime.go.expectedToFail", "[]"],
    ["byRuntime.go.resolution", "'=Drained."],
    ["byRuntime.go.status", "fixed"],
    ["Caused by", ""],
    ["Export checksum", expect.stringMatching(/^v\w+$/)],
  ]);
  expect((await run("export", "--format", "markdown")).stdout).toContain(
    "| go, jvm | 2026-01-05 | v2 | !8 | \\[] | =Drained. | fixed |",
  );
});

test("SARIF leaves out what is closed, since GitHub would show it as open", async () => {
  const { stdout, stderr } = await repository.run("export", "--format", "sarif");
  const [{ results, tool }] = JSON.parse(stdout).runs;
  expect([results.map(({ ruleId }) => ruleId), tool.driver.rules.length]).toEqual([["QU-1"], 1]);
  expect(stderr).toBe("This leaves out 1 closed finding. Add --with-closed for all.\n");
  expect((await repository.run("export", "--with-closed")).status).toBe(2);
});

test("every SARIF result has a file and a line, and braces in its message are no placeholder", async () => {
  const tags = Array.from({ length: 25 }, (_, index) => `t${index}`);
  const work = project();
  work.commit("Start", {
    "docs/our defects/QU-1.md": finding("QU-1", { title: "Prints {0}", tags, evidence: ["Seen in a log."] }),
    "docs/our defects/QU-2.md": finding("QU-2", { evidence: ["w/a.ts"] }),
  });
  const [{ results, tool }] = JSON.parse(
    (await work.run("export", "--format", "sarif", "--dir", "docs/our defects")).stdout,
  ).runs;
  const places = results.map(({ locations: [{ physicalLocation }] }) => physicalLocation);
  expect(places.map(({ artifactLocation, region }) => [artifactLocation.uri, region.startLine])).toEqual([
    ["docs/our%20defects/QU-1.md", 1],
    ["w/a.ts", 1],
  ]);
  expect([results[0].message.text, tool.driver.rules[0].properties.tags.length]).toEqual(["Prints {{0}}", 20]);
});

test("a body keeps its indented code and its wrapped inline code in a cell", async () => {
  const work = project({ "findings/QU-1.md": finding("QU-1", { body: "    run()\n\nCalls `a\nb`." }) });
  expect((await work.run("export", "--format", "markdown")).stdout).toContain("| &#32;   run()<br><br>Calls `a b`. |");
});

test("--type decision exports the log", async () => {
  expect(await exported("markdown", "--type", "decision")).toContain(
    "| D-1 | | accepted | Retry at most three times |",
  );
});

test("a GFM parser finds each value in its own cell, as text", async () => {
  const title = "a|b `c|d` *e* <i> [f](g) ~~h~~ \\ &amp; www.example.test/_i_";
  const { stdout } = await project({ "findings/QU-1.md": finding("QU-1", { title }) }).run(
    "export",
    "--format",
    "markdown",
  );
  const { children } = unified().use(remarkParse).use(remarkGfm).parse(stdout);
  const textOf = (node) => (node.type === "html" ? "HTML" : (node.value ?? node.children.map(textOf).join("")));
  const [header, row] = children.at(-1).children.map((each) => each.children.map(textOf));
  expect([row.length, row[header.indexOf("Title")]]).toEqual([header.length, title.replaceAll("`", "")]);
});

test("JSON names the logo, stylesheets and attachments that it doesn't hold, and an import takes it without them", async () => {
  const work = project({
    "findings/catalogue.yaml": "logo: logo.svg\ncustomCss: team.css\n",
    "findings/QU-1.md": finding("QU-1", { body: "![The trace](trace.png) of [this](QU-1.md)" }),
    ...Object.fromEntries(["logo.svg", "team.css", "trace.png"].map((name) => [`findings/${name}`, ""])),
  });
  const { stdout, stderr } = await work.run("export");
  expect(stderr).toContain("doesn't hold them: logo.svg, team.css, trace.png.");
  expect((await work.write({ "all.json": stdout }).run("import", "all.json", "--dir", "copy")).status).toBe(0);
  expect((await work.run("check", "--dir", "copy")).stdout).toContain("There is no file logo.svg");
});
