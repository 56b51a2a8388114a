import { expect, test } from "vitest";
import { importing, summarise } from "../support/importing.js";
import { finding, project } from "../support/project.js";

const update = { update: true };
const conflicts = ({ review }) =>
  review.filter(({ kind }) => kind === "both-changed").map(({ id, field }) => `${id} ${field}`);

async function exported(format, fields = {}) {
  const repository = project({
    "findings/QU-1.md": finding("QU-1", { title: "The pool leaks", ...fields }),
    "findings/QU-2.md": finding("QU-2", { title: "Writers race" }),
  });
  const { stdout } = await repository.run("export", "--format", format);
  const importBack = (text, options) => importing({ [`sheet.${format}`]: text }, { ...update, ...options }, repository);
  return { repository, text: stdout, importBack };
}

test.each(["csv", "json"])("an older %s export brings its own edits, and undoes nobody's", async (format) => {
  const { repository, text, importBack } = await exported(format, { owner: "core", tags: ["a", "b"] });
  await repository.run("set", "QU-1", "severity=S1", "owner=", "tags=a", "milestone=2.4", "body=A day of analysis.");
  await repository.run("set", "QU-2", "status=fixed", "resolution=Locked");
  const edited = text.replace("Writers race", "Two saves collide");
  for (const options of [{}, {}, { prefer: "source" }]) {
    const result = await importBack(edited, options);
    expect(summarise(result, "title", "severity", "status", "owner", "tags", "body")).toEqual([
      "QU-1 The pool leaks S1 open  a A day of analysis.",
      "QU-2 Two saves collide S2 fixed   It goes wrong.",
    ]);
    expect(conflicts(result)).toEqual([]);
  }
});

test("a cell that was edited in both the export and the catalogue is a conflict", async () => {
  const { repository, text, importBack } = await exported("csv");
  await repository.run("set", "QU-1", "severity=S1");
  const result = await importBack(text.replace("S2", "S3"));
  expect([result.records["QU-1"].severity, conflicts(result)]).toEqual(["S1", ["QU-1 severity"]]);
});

test("a second export under the same name is not measured against the first", async () => {
  const { repository, text, importBack } = await exported("csv");
  await importBack(text);
  await repository.run("set", "QU-1", "severity=S1");
  const { stdout } = await repository.run("export", "--format", "csv");
  await repository.run("set", "QU-1", "severity=S2");
  expect((await importBack(stdout)).records["QU-1"].severity).toBe("S2");
});

test("where nothing shows which side changed, even a gap is a conflict, however often it is imported", async () => {
  const { repository, text, importBack } = await exported("markdown", { owner: "core", tags: ["a", "b"] });
  await repository.run("set", "QU-1", "severity=S1", "owner=", "tags=a");
  await importBack(text);
  const result = await importBack(text);
  expect(summarise(result, "severity", "owner", "tags")[0]).toBe("QU-1 S1  a");
  expect(conflicts(result).sort()).toEqual(["QU-1 owner", "QU-1 severity", "QU-1 tags"]);
  expect(summarise(await importBack(text, { prefer: "source" }), "severity", "owner", "tags")[0]).toBe(
    "QU-1 S2 core a,b",
  );
});

test("a copy of a catalogue follows the exports of its original", async () => {
  const { repository, text } = await exported("json");
  const { again } = await importing({ "all.json": text });
  await repository.run("set", "QU-1", "severity=S1");
  expect((await again({ "all.json": (await repository.run("export")).stdout }, update)).updated).toEqual(["QU-1"]);
});

const issues = (repository, state, ...titles) => ({
  "issues.json": JSON.stringify(
    titles.map((title, n) => ({
      number: n + 1,
      title,
      state,
      url: repository && `https://example.test/${repository}/issues/${n + 1}`,
    })),
  ),
});
const register = (...rows) => ({ "register.csv": `ID,Title,Status\n${rows.join("\n")}\n` });

test.each([
  [
    "with no addresses",
    issues(undefined, "OPEN", "The pool leaks", "Writers race"),
    issues(undefined, "CLOSED", "Blue button", "Typo"),
  ],
  [
    "with a look-alike",
    issues("api", "OPEN", "Login fails on Safari"),
    issues("web", "CLOSED", "Login fails on Android"),
  ],
  [
    "with one title in common",
    issues("api", "OPEN", "Update dependencies", "Writers race", "The pool leaks"),
    issues("web", "CLOSED", "Update dependencies", "Blue button", "Typo"),
  ],
  [
    "in a sheet",
    register("H-1,The pool leaks,Open", "H-2,Writers race,Open"),
    register("H-1,Typo,Fixed", "H-2,Blue button,Open"),
  ],
  [
    "whose ids have shifted",
    register("H-1,The read pool leaks,Open", "H-2,The write pool leaks,Open"),
    register("H-1,The write pool leaks,Fixed", "H-2,The read pool leaks,Open"),
  ],
])("another register's rows %s change no record, and are named", async (_, first, second) => {
  const { records, again } = await importing(first);
  await again(second, update);
  const result = await again(second, update);
  expect(result.records).toEqual(records);
  for (const id of Object.keys(records)) expect(JSON.stringify([result.notes, result.review])).toContain(id);
});

test("the rows that another tracker added are not overwritten when the first one gets that far", async () => {
  const { again } = await importing(issues(undefined, "OPEN", "The pool leaks", "Writers race"));
  await again(issues(undefined, "OPEN", "Blue button", "Typo", "Slow footer"), update);
  const result = await again(issues(undefined, "OPEN", "The pool leaks", "Writers race", "Names are cut"), update);
  expect(result.records["F-3"].title).toBe("Slow footer");
});

test.each([
  [
    "by its address",
    issues("api", "OPEN", "Leak"),
    issues("api", "CLOSED", "Sockets stay open"),
    "F-1 fixed Sockets stay open",
  ],
  [
    "after its repository was renamed",
    issues("api", "OPEN", "Leak"),
    issues("core", "CLOSED", "Leak"),
    "F-1 fixed Leak",
  ],
  [
    "by the rows around it",
    register("H-1,Leak,Open", "H-2,Race,Open"),
    register("H-1,Sockets,Fixed", "H-2,Race,Open"),
    "H-1 fixed Sockets",
  ],
  ["by an id of its own", register("H-1,Leak,Open"), register("H-1,Sockets,Open"), "H-1 open Sockets"],
])("a changed row is known %s", async (_, first, second, wanted) => {
  const { again } = await importing(first);
  expect(summarise(await again(second, update), "status", "title")[0]).toBe(wanted);
});

const namesakes = (label, ...rows) => ({
  "a.csv": `Title,Severity,${label},Status\n${rows.map((cells) => `Missing check,High,${cells}`).join("\n")}\n`,
});

test.each([
  ["File", "a.ts:1", "b.ts:2"],
  ["Description", "In the reader", "In the writer"],
  ["Component", "web", "cli"],
])("rows with one title are told apart by their %s, when they are sorted or some go", async (label, a, b) => {
  const { again } = await importing(namesakes(label, `${a},Open`, `${b},Open`));
  const sorted = await again(namesakes(label, `${b},Fixed`, `${a},Open`), update);
  expect([sorted.updated, summarise(sorted, "status")]).toEqual([["F-2"], ["F-1 open", "F-2 fixed"]]);
  expect((await again(namesakes(label, `${b},Fixed`), update)).unchanged).toEqual(["F-2"]);
});

test("a row that could be either of two records is neither, and is named", async () => {
  const both = namesakes("File", "a.ts:1,Open", "a.ts:1,Open");
  const { records, again } = await importing(both);
  expect((await again(both, update)).unchanged).toEqual(["F-1", "F-2"]);
  const result = await again(namesakes("File", "a.ts:1,Fixed"), update);
  expect(result.records).toEqual(records);
  expect(result.notes).toEqual([expect.stringContaining("F-1, F-2")]);
});

test("a numbered row does not take over from the namesake that had its number", async () => {
  const list = (...rows) => ({
    "a.csv": `#,Title,File,Status\n${rows.map((cells, n) => `${n + 1},Missing check,${cells}`).join("\n")}\n`,
  });
  const { again } = await importing(list("a.ts:1,Open", "b.ts:2,Open"));
  expect(summarise(await again(list("b.ts:2,Fixed"), update), "status")).toEqual(["F-1 open", "F-2 fixed"]);
});

test.each([
  ["closes the finding", "Open", "Fixed", "fixed"],
  ["closes it with a reason", "Open", "Fixed in v2", "fixed"],
  ["withdraws it", "Fixed", "Won't fix", "withdrawn"],
  ["reopens it", "Fixed", "Open", "open"],
])("the team's resolution stays, and is named, when the source %s", async (_, before, after, status) => {
  const { repository, again } = await importing(register(`H-1,Leak,${before}`));
  await repository.run("set", "H-1", "resolution=Only reads are patched.");
  const result = await again(register(`H-1,Leak,${after}`), update);
  expect(result.records["H-1"]).toMatchObject({ status, resolution: "Only reads are patched." });
  expect(conflicts(result)).toEqual(["H-1 resolution"]);
});

const download = {
  gh: (state, updatedAt) => ({ "a.json": JSON.stringify([{ number: 1, title: "Leak", state, updatedAt }]) }),
  api: (state, time) => ({ "a.json": JSON.stringify([{ iid: 1, title: "Leak", state, updated_at: time }]) }),
  jira: (state, time) => ({ "a.csv": `Issue key,Summary,Status,Updated\nF-1,Leak,${state},${time}\n` }),
  gitLab: (state, time) => ({ "a.csv": `Issue ID,Title,State,Updated At (UTC)\n1,Leak,${state},${time}\n` }),
  task: (state, day) => ({ "a/1.md": `---\nid: F-1\ntitle: Leak\nstatus: ${state}\nupdated_date: ${day}\n---\n` }),
};

test.each([
  ["gh", "2026-01-05T09:00:00Z", "2026-01-05T09:00:30Z"],
  ["api", "2026-01-05T09:00:00.000+01:00", "2026-01-06T08:00:00.000+01:00"],
  ["jira", "05/Jan/26 11:26 AM", "05/Jan/26 1:05 PM"],
  ["jira", "22/Dec/25 9:26 AM", "05/Jan/26 9:05 AM"],
  ["gitLab", "2026-01-05 09:00:00", "2026-01-05 10:00:00"],
  ["task", "2026-01-05", "2026-02-01"],
])("an older download from %s, of %s, changes no record, and is named", async (name, earlier, later) => {
  const { again } = await importing(download[name]("Closed", earlier));
  expect((await again(download[name]("Open", later), update)).updated).toEqual(["F-1"]);
  const older = await again(download[name]("Closed", earlier), update);
  expect([older.updated, older.notes.join()]).toEqual([[], expect.stringContaining("F-1 is older here")]);
  expect((await again(download[name]("Closed", earlier), { ...update, prefer: "source" })).updated).toEqual(["F-1"]);
});
