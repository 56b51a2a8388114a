import { expect, test } from "vitest";
import { importing, summarise } from "../support/importing.js";
import { finding, project } from "../support/project.js";

const update = { update: true };
const sheet = (...rows) => ({ "register.csv": `ID,Title,Severity,Status,Owner,Tags\n${rows.join("\n")}\n` });
const RETRY = "QU-1,Retry drops jobs,S2,open,core,queue";

test("an update applies what changed in the source, and keeps what the team changed", async () => {
  const { repository, again } = await importing(sheet(RETRY));
  await repository.run("set", "QU-1", "status=fixed", "resolution=Drained", "owner=ops", "tags=queue,ours");
  const before = repository.snapshot();
  expect((await again(sheet(RETRY), update)).unchanged).toEqual(["QU-1"]);
  expect(repository.snapshot()).toEqual(before);

  const changed = sheet("QU-1,Retry drops jobs,S1,open,core,theirs");
  expect((await again(changed)).kept).toEqual([{ id: "QU-1", fields: ["tags", "severity"] }]);
  const after = await again(changed, update);
  expect(summarise(after, "severity", "status", "owner", "tags")).toEqual(["QU-1 S1 fixed ops ours,theirs"]);
});

test.each([
  ["source", "web"],
  ["catalogue", "ops"],
])("a field that both changed is named until --prefer %s settles it", async (prefer, owner) => {
  const { repository, again } = await importing(sheet(RETRY));
  await repository.run("set", "QU-1", "owner=ops");
  const changed = sheet(RETRY.replace("core", "web"));
  await again(changed, update);
  const named = await again(changed, update);
  expect(named.review).toMatchObject([{ id: "QU-1", field: "owner", kind: "both-changed" }]);
  expect(named.records["QU-1"].owner).toBe("ops");

  await again(changed, { update: true, prefer });
  expect(await again(changed, update)).toMatchObject({ review: [], records: { "QU-1": { owner } } });
});

test("a finding that the source reopens is reopened, and loses its resolution", async () => {
  const { again } = await importing(sheet(RETRY.replace("open", "Fixed in v2")));
  const { status, resolution } = (await again(sheet(RETRY), update)).records["QU-1"];
  expect([status, resolution]).toEqual(["open", undefined]);
});

test("a register that is saved under a new name is the same source", async () => {
  const { repository, again } = await importing(sheet(RETRY));
  await repository.run("set", "QU-1", "owner=ops");
  const result = await again({ "register (2).csv": sheet(RETRY.replace("S2", "S1"))["register.csv"] }, update);
  expect(summarise(result, "severity", "owner")).toEqual(["QU-1 S1 ops"]);
});

test("a row neither overwrites a record from elsewhere nor brings back one that was deleted", async () => {
  const rows = [RETRY, "QU-2,The pool leaks,S2,open,,"];
  const { repository, again } = await importing(sheet(...rows));
  repository.write({ "findings/QU/QU-2.md": null, "findings/QU/QU-3.md": finding("QU-3", { title: "Ours" }) });
  const result = await again(sheet(...rows, "QU-3,The help has a typo,S3,open,,"), update);
  expect(summarise(result, "title")).toEqual(["QU-1 Retry drops jobs", "QU-3 Ours"]);
  expect(result.notes).toEqual([
    expect.stringMatching(/^3: QU-2 was deleted from the catalogue/),
    expect.stringMatching(/^4: QU-3: the catalogue has that id for "Ours"/),
  ]);
});

test.each([
  ["csv", update],
  ["markdown", { update: true, prefer: "source" }],
])("one runtime's %s export changes only that runtime", async (format, options) => {
  const repository = project({ "findings/QU-1.md": finding("QU-1", { runtimes: ["node", "worker"] }) });
  const { stdout } = await repository.run("export", "--format", format, "--runtime", "node");
  const edited =
    format === "csv" ? stdout.replace(",open,", ",fixed,Drained") : stdout.replace("| open |", "| fixed — Drained |");
  const { records } = await importing({ [`node.${format}`]: edited }, options, repository);
  expect(records["QU-1"].status).toBe("open");
  expect(records["QU-1"].byRuntime).toEqual({ node: { status: "fixed", resolution: "Drained" } });
});

test("a task that Backlog.md moves to its completed folder is closed by an update", async () => {
  const task = (id, status) => `---\nid: task-${id}\ntitle: Task ${id}\nstatus: ${status}\n---\n`;
  const { repository, again } = await importing({
    "backlog/tasks/task-1.md": task(1, "To Do"),
    "backlog/tasks/task-2.md": task(2, "To Do"),
  });
  repository.write({ "backlog/tasks/task-1.md": null });
  const result = await again({ "backlog/completed/task-1.md": task(1, "Done") }, update);
  expect(summarise(result, "status")).toEqual(["task-1 fixed", "task-2 open"]);
});

const bugs = (...lines) => ({ "bugs.md": `# Bugs\n${lines.join("\n")}\n` });

test("a renumbered list neither overwrites nor closes the finding that had the number", async () => {
  const { again } = await importing(bugs("## 1. The pool leaks\nSockets.", "## 2. Writers race\nBoth win."));
  const later = bugs("## 1. Writers race (fixed)\nBoth win.", "## 2. Names are cut\nAt 80.");
  const result = await again(later, update);
  expect(summarise(result, "status", "title")).toEqual([
    "F-1 open The pool leaks",
    "F-2 fixed Writers race",
    "F-3 open Names are cut",
  ]);
  expect((await again(later, update)).unchanged).toEqual(["F-2", "F-3"]);
});

test("with no ids, a row closes neither its look-alike nor its namesake under another heading", async () => {
  const [web, cli] = ["## Web\n- [ ] Add tests", "## CLI\n- [x] Add tests"];
  const { again } = await importing(bugs(web, cli, "- [ ] Retry drops the deadline on the Redis backend"));
  const result = await again(bugs(cli, "- [x] Retry drops the deadline on the Postgres backend", web), update);
  expect(summarise(result, "status")).toEqual(["F-1 open", "F-2 fixed", "F-3 open", "F-4 fixed"]);
});

test("a new name for the file changes no closed record", async () => {
  const text = "ID,Title,Status\nQ-1,The pool leaks,Fixed\n";
  const { again } = await importing({ "a.csv": text });
  expect((await again({ "a (2).csv": text }, update)).unchanged).toEqual(["Q-1"]);
  const { records, review } = await again({ "a (2).csv": text.replace("Fixed", "Open") }, update);
  expect([records["Q-1"].status, records["Q-1"].resolution, review]).toEqual(["open", undefined, []]);
});
