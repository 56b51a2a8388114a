import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadCatalogue } from "../../src/catalogue/load/load.ts";
import { editRecord, formatRecord } from "../../src/catalogue/write/edit-record.ts";
import { replaceFiles } from "../../src/catalogue/write/replace-files.ts";
import { writeChanges } from "../../src/catalogue/write/write.ts";
import { assemble } from "../support/catalogue.js";
import { finding, project, withLine } from "../support/project.js";

function open(files) {
  const folder = project(files);
  return { folder, catalogue: loadCatalogue(folder.dir).catalogue };
}

const saveChanges = (catalogue, changes) => writeChanges(catalogue, changes);
const set = (record, key, value) => editRecord(record, [{ path: [key], value }]);

test("a new body takes the file's line ends, and an equal one changes nothing", () => {
  const text = `\ufeff${finding("QU-1").replaceAll("\n", "\r\n")}\r\n`;
  const [record] = assemble({ "QU-1.md": text }).catalogue.records;
  expect(editRecord(record, [], "It goes wrong.").text).toBe(text);
  expect(editRecord(record, [], "One.\n\nTwo.").text).toBe(text.replace("It goes wrong.\r\n", "One.\r\n\r\nTwo."));
});

test("a new record leaves out what is empty, and quotes what another reader would change", () => {
  const fields = { type: "finding", id: "QU-1", tags: [], runtimes: [], commit: "1234e56", opened: "2026-01-05" };
  expect(formatRecord({ ...fields, evidence: [{ kind: "live", text: "no" }] }, "\nText.\n\n")).toBe(
    '---\nid: QU-1\nruntimes: []\ncommit: "1234e56"\nopened: "2026-01-05"\nevidence:\n  - live: "no"\n---\n\nText.\n',
  );
});

test("changes are written, moved and deleted together, and a file keeps its mode", () => {
  const { folder, catalogue } = open({ "QU-1.md": finding("QU-1"), "QU-2.md": finding("QU-2") });
  chmodSync(folder.path("QU-1.md"), 0o600);
  const moved = [{ path: "QU-2.md" }, { path: "deep/QU-2.md", text: finding("QU-2") }];
  const after = saveChanges(catalogue, [set(catalogue.records[0], "owner", "core"), ...moved]);
  expect(folder.snapshot()).toEqual({
    "QU-1.md": withLine(finding("QU-1"), "id", "owner: core"),
    "deep/QU-2.md": finding("QU-2"),
  });
  expect(statSync(folder.path("QU-1.md")).mode & 0o777).toBe(0o600);
  expect(after.findings.map(({ owner }) => owner)).toEqual(["core", undefined]);
});

test("an old error doesn't stop a change, and the same error in one more file does", () => {
  const { folder, catalogue } = open({ "QU-1.md": finding("QU-1"), "QU-2.md": finding("QU-2", { severity: "S9" }) });
  const [sound, flawed] = catalogue.records;
  const before = folder.snapshot();
  expect(() => saveChanges(catalogue, [set(flawed, "owner", "core"), set(sound, "severity", "S9")])).toThrow(
    "Nothing was written, because the result would have these errors.",
  );
  expect(folder.snapshot()).toEqual(before);
  saveChanges(catalogue, [set(flawed, "owner", "core")]);
  expect(folder.read("QU-2.md")).toBe(withLine(finding("QU-2", { severity: "S9" }), "id", "owner: core"));
});

test("a change to catalogue.yaml is judged by what it does to every record", () => {
  const { catalogue } = open({ "QU-1.md": finding("QU-1") });
  expect(() => saveChanges(catalogue, [{ path: "catalogue.yaml", text: "severities: [high]\n" }])).toThrow("errors");
});

test("bytes that the catalogue never saw are not overwritten", () => {
  const latin1 = Buffer.from(finding("QU-2", { title: "Café" }), "latin1");
  const { folder, catalogue } = open({ "QU-1.md": finding("QU-1"), "QU-2.md": latin1 });
  folder.write({ "QU-1.md": finding("QU-1", { owner: "edited" }), "QU-3.md": "new" });
  const save = (change) => () => saveChanges(catalogue, [change]);
  expect(save(set(catalogue.records[0], "owner", "core"))).toThrow("QU-1.md has changed since it was read");
  expect(save(set(catalogue.records[1], "owner", "core"))).toThrow("QU-2.md is not UTF-8");
  expect(save({ path: "QU-3.md", text: finding("QU-3") })).toThrow("QU-3.md is in the way");
  expect(save({ path: "../QU-4.md", text: finding("QU-4") })).toThrow("lies outside the catalogue");
});

test("a change that fails at its last file is undone, with modes and folders", () => {
  const folder = project({ "QU-1.md": "one", "QU-2.md": "two", "stuck/inner.md": "" });
  chmodSync(folder.path("QU-1.md"), 0o660);
  chmodSync(folder.path("QU-2.md"), 0o600);
  const before = folder.snapshot();
  const changes = [{ path: "QU-1.md", text: "new" }, { path: "a/b/QU-3.md", text: "new" }, { path: "QU-2.md" }];
  expect(() => replaceFiles(folder.dir, [...changes, { path: "stuck" }])).toThrow(
    /^Nothing was written, because \S+stuck could not be removed/,
  );
  expect([folder.snapshot(), readdirSync(folder.dir)]).toEqual([before, ["QU-1.md", "QU-2.md", "stuck"]]);
  expect(["QU-1.md", "QU-2.md"].map((path) => statSync(folder.path(path)).mode & 0o777)).toEqual([0o660, 0o600]);
});

test("a renumbered record keeps its mode, and gets a folder that Windows allows", async () => {
  const team = project({ "findings/QU/QU-1.md": finding("QU-1") });
  chmodSync(team.path("findings/QU/QU-1.md"), 0o660);
  await team.run("renumber", "QU-1", "CON-1");
  expect(statSync(team.path("findings/CON_/CON-1.md")).mode & 0o777).toBe(0o660);
});

test("an attachment is written byte for byte, and only with the records that come with it", () => {
  const { folder, catalogue } = open({ "QU-1.md": finding("QU-1") });
  const image = { path: "img/a.png", bytes: Buffer.from([0x89, 0xff, 0]) };
  expect(() => saveChanges(catalogue, [image, set(catalogue.records[0], "severity", "S9")])).toThrow("errors");
  expect(readdirSync(folder.dir)).toEqual(["QU-1.md"]);
  saveChanges(catalogue, [image]);
  expect(readFileSync(folder.path(image.path))).toEqual(image.bytes);
});

test.each([
  [{ path: ".drafts/QU-2.md", text: finding("QU-2") }, "would never be read"],
  [{ path: "QU-2.txt", text: finding("QU-2") }, "would never be read"],
  [{ path: "linked/deep/QU-2.md", text: finding("QU-2") }, "linked is a symbolic link"],
  [{ path: "QU-2.md", bytes: Buffer.from("Notes") }, "can't be an attachment"],
])("nothing goes where the loader would miss or misread it: %#", (change, cause) => {
  const { folder, catalogue } = open({ "QU-1.md": finding("QU-1") });
  symlinkSync(project().dir, folder.path("linked"));
  expect(() => saveChanges(catalogue, [change])).toThrow(cause);
});

test("a catalogue.yaml that is a link is changed through it", () => {
  const team = project({ "shared.yaml": "title: Old\n", "findings/QU-1.md": finding("QU-1") });
  team.commit("Start");
  symlinkSync("../shared.yaml", team.path("findings/catalogue.yaml"));
  saveChanges(loadCatalogue(team.path("findings")).catalogue, [{ path: "catalogue.yaml", text: "title: New\n" }]);
  expect(team.read("shared.yaml")).toBe("title: New\n");
  expect(lstatSync(team.path("findings/catalogue.yaml")).isSymbolicLink()).toBe(true);
});

test("an old error still doesn't stop a change that alters its suggestion", () => {
  const { catalogue } = open({ "UI-1.md": finding("UI-1", { related: ["QU-22"] }) });
  expect(saveChanges(catalogue, [{ path: "QU-2.md", text: finding("QU-2") }]).records).toHaveLength(2);
});

describe("when someone else saves a file during a write", () => {
  const ids = ["QU-1", "QU-2", "QU-3"];

  /** Changes QU-1 and QU-2, deletes QU-3 and adds QU-4. `saved` is written at the `moment`-th look at the lock. */
  function interrupt(moment, saved) {
    const { folder, catalogue } = open(Object.fromEntries(ids.map((id) => [`${id}.md`, finding(id)])));
    const before = folder.snapshot();
    const changes = [
      ...catalogue.records.slice(0, 2).map((record) => set(record, "owner", "core")),
      { path: "QU-4.md", text: finding("QU-4") },
      { path: "QU-3.md" },
    ];
    let looks = 0;
    const assertHeld = () => ++looks === moment && folder.write(saved);
    return { folder, before, write: () => writeChanges(catalogue, changes, { assertHeld }) };
  }

  test.each([
    ["one that is to change, while the others are staged", 1, "QU-2.md", "has changed since it was read"],
    ["one that is to change, after the first is replaced", 6, "QU-2.md", "has changed since it was read"],
    ["one that is to be created", 7, "QU-4.md", "is in the way"],
    ["one that is to be deleted", 8, "QU-3.md", "has changed since it was read"],
  ])("%s, their text stays and nothing else changes", (_name, moment, path, cause) => {
    const { folder, before, write } = interrupt(moment, { [path]: "Typed." });
    expect(write).toThrow(`${path} ${cause}`);
    expect(folder.snapshot()).toEqual({ ...before, [path]: "Typed." });
  });

  test("undoing the write spares a file that they saved after it was replaced", () => {
    const { folder, write } = interrupt(6, { "QU-1.md": "Typed.", "QU-2.md": "Typed." });
    expect(write).toThrow(/could not be undone: .*QU-1.md/);
    expect(folder.read("QU-1.md")).toBe("Typed.");
  });

  test("a new file never replaces one that appears after the last look", () => {
    const folder = project();
    let looks = 0;
    const guard = () => ++looks === 2 && folder.write({ "a.png": "Theirs." });
    expect(() => replaceFiles(folder.dir, [{ path: "a.png", text: "Ours." }], guard)).toThrow("EEXIST");
    expect(folder.snapshot()).toEqual({ "a.png": "Theirs." });
  });
});

test.each([
  ["only a field", (record) => set(record, "title", "Like QU-3")],
  ["only the body", (record) => editRecord(record, [], "As in [it](QU-3.md).")],
])("after a change to %s, the mentions are those of a fresh load", (_, edit) => {
  const first = finding("QU-1", { title: "Like QU-2", body: "See QU-4 and [this](QU-2.md)." });
  const { folder, catalogue } = open({ "QU-1.md": first, "QU-2.md": finding("QU-2"), "QU-3.md": finding("QU-3") });
  const after = saveChanges(catalogue, [edit(catalogue.records[0])]);
  expect(after.records).toEqual(loadCatalogue(folder.dir).catalogue.records);
  expect(after.records[0].links).toEqual(["QU-2", "QU-3"]);
});
