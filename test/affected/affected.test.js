import { renameSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { commentText } from "../../src/base/text/comment-text.ts";
import { routine, routines } from "../support/code.js";
import { finding, project } from "../support/project.js";

const RETRY = routines("retry", "cancel", "resume", "pause");
const HEADER = "// A comment\n".repeat(6);
const FIXED = { status: "fixed", resolution: "Done.", fixedIn: ["!1"] };
const touches = ({ findings }) => findings.map(({ id, touch }) => `${id} ${touch}`);

describe("a branch that edits cited code", () => {
  const work = project();
  let claim;

  beforeAll(() => {
    const commit = work.commit("Start", { "src/a.ts": RETRY, "src/b.ts": routine("other") });
    const record = (id, evidence, fields) => ({ [`findings/${id}.md`]: finding(id, { commit, evidence, ...fields }) });
    const atBase = HEADER + RETRY.replace("deadlines.pause", "limits.pause");
    work.commit("Shift the code, and fix a finding", {
      "src/a.ts": atBase,
      "findings/catalogue.yaml": "site: https://example.test/findings/\n",
      ...record("QU-1", ["src/a.ts:7-11"], { title: "Ask @all | see #12\n/close" }),
      ...record("QU-2", ["src/a.ts:13-17"], { severity: "S1" }),
      ...record("QU-3", ["src/a.ts:20"], FIXED),
      ...record("QU-4", [{ contrast: "src/a.ts:7-11" }, "src/b.ts:2"]),
      ...record("QU-5", ["src/a.ts:8"], { status: "withdrawn", resolution: "No defect." }),
      ...record("QU-6", ["src/a.ts:14"], { commit: undefined, imported: true, severity: "S1" }),
    });
    work.git("switch", "--create", "topic");
    const edited = atBase.replace("deadlines.cancel", "limits.cancel").replace("limits.pause", "deadlines.pause");
    claim = work.commit("Tidy up\n\nFixes qu-1 and QU-3. Does not fix QU-2, and see QU-4.", {
      "src/a.ts": null,
      "lib/a.ts": `// New\n${edited}`,
      ...record("QU-4", [{ contrast: "src/a.ts:7-11" }, "src/b.ts:2"], { severity: "S3" }),
    });
    work.git("switch", "main");
    work.commit("Go on meanwhile", { "src/b.ts": "" });
    work.git("switch", "topic");
  });

  test("old numbers meet the diff through a shift and a rename, and only defect sites count", async () => {
    const report = await work.json("affected", "--base", "main");
    expect(touches(report)).toEqual(["QU-6 lines", "QU-1 lines", "QU-3 lines", "QU-2 file"]);
    expect(report.findings.map(({ citations }) => citations)).toEqual([
      [{ path: "src/a.ts", start: 14, end: 14, touch: "lines", at: { path: "lib/a.ts", line: 15 }, assumed: true }],
      [{ path: "src/a.ts", start: 7, end: 11, touch: "lines", at: { path: "lib/a.ts", line: 15 }, assumed: false }],
      [{ path: "src/a.ts", start: 20, end: 20, touch: "lines", at: { path: "lib/a.ts", line: 27 }, assumed: false }],
      [{ path: "src/a.ts", start: 13, end: 17, touch: "file", at: { path: "lib/a.ts", line: 20 }, assumed: false }],
    ]);
    expect(report.changes).toMatchObject([{ id: "QU-4", field: "severity", from: "S2", to: "S3", commit: claim }]);
    expect(report.stillOpen).toEqual([{ id: "QU-1", commit: claim }]);
  });

  test("the markdown is a comment with links, in which a title stays text", async () => {
    const link = (id) => `[${id}](https://example.test/findings/${id}/)`;
    const head = "| Finding | Severity | Status | Title | Cites |\n| --- | --- | --- | --- | --- |";
    expect(
      (await work.run("affected", "--base", "main", "--format", "markdown")).stdout,
    ).toBe(`### Findings and this change

**Still open:** Commit ${claim.slice(0, 10)} says that it fixes ${link("QU-1")}, which is still open.

#### Open findings whose cited lines it touches

${head}
| ${link("QU-6")} | S1 | open | Retry drops the deadline | \`src/a.ts:14\` † |
| ${link("QU-1")} | S2 | open | Ask @\u2060all \\| see #\u206012 /close | \`src/a.ts:7-11\` |

#### Fixes that it could undo

${head}
| ${link("QU-3")} | S2 | fixed | Retry drops the deadline | \`src/a.ts:20\` |

Elsewhere in the same files: 1 finding.

† No usable pin, so the line numbers were taken as those of the merge base.

#### Changes to the catalogue

| Record | Change |
| --- | --- |
| ${link("QU-4")} | severity: S2 → S3 |
`);
  });

  test("the code hosts get notes on the lines as they are after the change", async () => {
    const entries = JSON.parse((await work.run("affected", "--base", "main", "--format", "gitlab")).stdout);
    expect(entries.map(({ check_name, location }) => `${check_name} ${location.path}:${location.lines.begin}`)).toEqual(
      [
        "still-open findings/QU-1.md:8",
        "affected-lines lib/a.ts:15",
        "affected-lines lib/a.ts:15",
        "affected-lines lib/a.ts:27",
        "affected-file lib/a.ts:20",
      ],
    );
    const { stdout } = await work.run(
      "affected",
      "--base",
      "main",
      "--format",
      "github",
      "--site",
      "https://other.test",
    );
    expect(stdout.split("\n")[3]).toBe(
      "::warning file=lib/a.ts,line=27,title=affected-lines::This change could undo the fix of QU-3 (S2, fixed): Retry drops the deadline https://other.test/QU-3/",
    );
  });

  test("a claim that the record doesn't bear out fails only with --strict", async () => {
    expect((await work.run("affected", "--base", "main")).status).toBe(0);
    const { status, stdout } = await work.run("affected", "--base", "main", "--strict");
    expect(status).toBe(1);
    expect(stdout).toContain("Fixes that it could undo\n  QU-3  S2  fixed  Retry drops the deadline  src/a.ts:20\n");
  });
});

test("with --repo, lines put inside a range touch it, lines beside it don't, and removed or restored ones do", async () => {
  const code = project();
  const commit = code.commit("Start", { "pkg/a.ts": RETRY, "pkg/b.ts": routine("other") });
  code.commit("Fix by deleting", { "pkg/a.ts": routines("retry", "cancel", "resume") });
  code.git("switch", "--create", "topic");
  const edited = RETRY.replace('  schedule("retry"', '  log();\n  schedule("retry"');
  code.commit("Change it", { "pkg/a.ts": edited, "pkg/b.ts": null });
  code.git("switch", "main");

  const cites = {
    "QU-1": "a.ts:2-3",
    "QU-2": "a.ts:1-2",
    "QU-3": "a.ts:3-4",
    "QU-4": "b.ts:2",
    "QU-5": "a.ts:20",
    "QU-6": "c.ts:1",
  };
  const work = project({ "findings/catalogue.yaml": "repositories:\n  code: {root: pkg}\n" });
  for (const [id, text] of Object.entries(cites))
    work.write({ [`findings/${id}.md`]: finding(id, { commit, evidence: [text], ...(id === "QU-5" && FIXED) }) });

  const { stdout, stderr } = await work.run(
    "affected",
    "--repo",
    code.dir,
    "--base",
    "main",
    "--head",
    "topic",
    "--format",
    "json",
  );
  expect(touches(JSON.parse(stdout))).toEqual(["QU-1 lines", "QU-4 lines", "QU-5 lines", "QU-2 file", "QU-3 file"]);
  expect(stderr).toBe("warning  No single file of this repository fits 1 citation, such as c.ts:1 in QU-6.\n");
});

test("a branch that fixes a finding and says so is not told that it could undo the fix", async () => {
  const work = project();
  work.commit("Start", { "a.ts": RETRY, "findings/QU-1.md": finding("QU-1", { evidence: ["a.ts:2"] }) });
  work.commit("Fix QU-1", {
    "a.ts": RETRY.replace("deadlines.retry", "limits.retry"),
    "findings/QU-1.md": finding("QU-1", { evidence: ["a.ts:2"], status: "fixed" }),
  });
  expect(await work.run("affected", "--base", "HEAD~1", "--strict")).toEqual({
    status: 0,
    stdout: `Findings that it marks as fixed
  QU-1  S2  fixed  Retry drops the deadline  a.ts:2

Changes to the catalogue
  QU-1  status: open → fixed
`,
    stderr: "",
  });

  const shallow = project();
  shallow.git("clone", "--depth=1", `file://${work.dir}`, ".");
  const { status, stderr } = await shallow.run("affected", "--base", "HEAD~1");
  expect([status, stderr]).toEqual([2, expect.stringContaining("The clone is shallow: run `git fetch --unshallow`")]);
});

test("a branch that is not checked out is judged by its own records, and a cited folder shares its files", async () => {
  const work = project();
  work.commit("Start", {
    "lib/a.ts": RETRY,
    "findings/QU-1.md": finding("QU-1", { evidence: ["lib/a.ts:2"] }),
    "findings/QU-3.md": finding("QU-3", { evidence: ["lib/ (all of it)"] }),
  });
  work.git("switch", "--create", "topic");
  work.commit("Change", {
    "lib/a.ts": RETRY.replace("deadlines.retry", "limits.retry"),
    "findings/QU-1.md": finding("QU-1", { evidence: ["lib/a.ts:2"], ...FIXED }),
    "findings/QU-2.md": finding("QU-2", { evidence: ["lib/a.ts:1-3"] }),
  });
  const report = async (...args) =>
    (await work.json("affected", "--base", "main", ...args)).findings.map(
      ({ id, status, touch }) => `${id} ${status} ${touch}`,
    );
  const expected = ["QU-2 open lines", "QU-1 fixed lines", "QU-3 open file"];
  expect(await report()).toEqual(expected);
  work.git("switch", "main");
  expect(await report("--head", "topic")).toEqual(expected);
});

test("staged and uncommitted code counts when asked, whatever its diff attribute, and leaves git as it was", async () => {
  const work = project();
  const cites = { "QU-1": "a.ts:2", "QU-2": "a.ts:9", "QU-3": "a.ts:15", "QU-4": "b.ts:2" };
  for (const [id, text] of Object.entries(cites))
    work.write({ [`findings/${id}.md`]: finding(id, { evidence: [text] }) });
  work.commit("Start", { "a.ts": RETRY, "b.ts": routine("other"), ".gitattributes": "*.ts -diff\n" });
  const staged = RETRY.replace("deadlines.retry", "limits.retry");
  work.write({ "a.ts": staged }).git("add", "a.ts");
  const guarded = staged.replace('  schedule("cancel"', '  if (!job) return;\n  schedule("cancel"');
  work.write({ "a.ts": guarded, "b.ts": null, "c.ts": routine("other") });
  const state = () => work.git("status", "--short") + work.git("count-objects");
  const before = state();

  expect(touches(await work.json("affected", "--base", "HEAD"))).toEqual([]);
  expect(touches(await work.json("affected", "--staged"))).toEqual(["QU-1 lines", "QU-2 file", "QU-3 file"]);
  expect((await work.json("affected", "--uncommitted")).findings).toMatchObject([
    { id: "QU-1", touch: "lines" },
    { id: "QU-2", touch: "file", nearby: "adjacent", citations: [{ nearby: { line: 9 }, at: { line: 10 } }] },
    { id: "QU-3", touch: "file" },
    { id: "QU-4", touch: "file", citations: [{ at: { path: "c.ts", line: 2 } }] },
  ]);
  expect((await work.run("affected", "--uncommitted")).stdout).toContain(
    "Findings with an edit close to their lines\n  QU-2  S2  open  Retry drops the deadline  a.ts:9 (right beside)\n",
  );
  expect(state()).toBe(before);

  work.git("add", "--all");
  renameSync(work.path(".git/index"), work.path(".git/next-index.lock"));
  const inHook = await work.json("affected", "--staged", { env: { GIT_INDEX_FILE: ".git/next-index.lock" } });
  expect(touches(inHook)).toContain("QU-4 file");
  expect((await work.run("affected")).status).toBe(2);
  expect((await work.run("affected", "--staged", "--head", "main")).status).toBe(2);
});

test("a fix is claimed by a keyword before the id, or by a fix's subject that is tagged with it", async () => {
  const claims = [
    "fix(pool)!: close sockets (ID)",
    "fix(ID): close sockets",
    "fix(pool): ID leaks",
    "fix: close sockets, ID",
    "Fix the leak [ID, QU-99]",
    "ID: fix the leak",
    "[ID] Resolve the leak",
    "net/pool: fix the leak (ID)",
    "[pool] Fix the leak (ID)",
    "🐛 hotfix(pool): close sockets (ID)",
    "Fix for ID",
    "Pool work (#12)\n\n* fix(pool): close sockets (ID)",
  ];
  const mentions = [
    "Fix a typo in ID",
    "fix(docs): reword ID",
    "docs: fix a typo (ID)",
    "fix(pool): close sockets (see ID)",
    "fix(pool): partly close sockets (ID)",
    "test(pool): show the leak (ID)",
    'Revert "Fixes ID"',
  ];
  const work = project();
  const ids = [...claims, ...mentions].map((_, index) => `QU-${index + 1}`);
  work.commit("Start", Object.fromEntries(ids.map((id) => [`findings/${id}.md`, finding(id)])));
  work.git("tag", "start");
  for (const [index, message] of [...claims, ...mentions].entries())
    work.git("commit", "--allow-empty", "--message", message.replace("ID", ids[index]));
  const { stillOpen } = await work.json("affected", "--base", "start");
  expect(stillOpen.map(({ id }) => id)).toEqual(ids.slice(0, claims.length));
});

test("a claim goes by the status in force on each runtime", async () => {
  const fixed = { status: "fixed", fixedIn: ["!7"] };
  const work = project();
  const base = work.commit("Start", {
    "findings/QU-1.md": finding("QU-1", { ...fixed, runtimes: ["a", "b"], byRuntime: { b: { status: "open" } } }),
    "findings/QU-2.md": finding("QU-2", { runtimes: ["a"], byRuntime: { a: fixed } }),
  });
  work.commit("Fixes QU-1 and QU-2");
  expect((await work.json("affected", "--base", base)).stillOpen).toMatchObject([{ id: "QU-1" }]);
});

test("text for a comment refers to nothing, and its code stays as typed", async () => {
  const shown = (text) => commentText(text).replaceAll("\u2060", "·");
  expect(shown('@a/b !1 &2 %v1 ~"bug" $3 GH-4 [issue:5] https://example.test/6')).toBe(
    '@·a/b !·1 &·2 %·v1 \\~·"bug" \\$·3 GH-·4 \\[·issue:5\\] https:·//example.test/6',
  );
  expect(shown("`@scope/name` and a lone ` @b\r\n/merge")).toBe("`@scope/name` and a lone \\` @·b /merge");
});
