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
  const [open, closed] = JSON.parse(await exported("sarif")).runs[0].results;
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
  expect(await sheet("--runtime", "go")).toMatchObject([{ Status: "fixed", "Fixed in": "!7" }]);
  expect(await sheet("--runtime", "jvm")).toMatchObject([{ Status: "open" }]);
  expect(
    JSON.parse((await run("export", "--format", "sarif", "--runtime", "go")).stdout).runs[0].results,
  ).toMatchObject([{ suppressions: [{ justification: "fixed" }] }]);
  expect((await run("export", "--format", "csv")).stderr).toContain('leaves out "byRuntime" of 1 finding');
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
