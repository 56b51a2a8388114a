import { chmodSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { loadCatalogue } from "../../src/catalogue/load/load.ts";
import { editRecord, formatRecord } from "../../src/catalogue/write/edit-record.ts";
import { saveChanges } from "../../src/operations/save.ts";
import { assemble } from "../support/catalogue.js";
import { finding, project } from "../support/project.js";

function open(files) {
  const folder = project(files);
  return { folder, catalogue: loadCatalogue(folder.dir).catalogue };
}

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
  expect(folder.snapshot()).toEqual({ "QU-1.md": finding("QU-1", { owner: "core" }), "deep/QU-2.md": finding("QU-2") });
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
  expect(folder.read("QU-2.md")).toBe(finding("QU-2", { severity: "S9", owner: "core" }));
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
