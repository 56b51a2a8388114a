import Ajv from "ajv";
import { expect, test } from "vitest";
import { recordJsonSchema } from "../../schema/json-schema.ts";
import { load } from "../../src/index.ts";
import { finding, project } from "../support/project.js";

const MINUTES = `---
type: Meeting
date: 3 Nov 2026
attendees: platform, storage
decisions:
  # The long discussion
  - id: QU-01
    note: Not the same as QU-02.
    changes:
      - {field: owner, to: storage}
  - id: QU-99
    title: Deleted since
    changes:
      - {field: merge, to: QU-01}
---

We spent most of it on [QU-01](../QU-01.md).
`;
const FILES = {
  "findings/QU-01.md": finding("QU-01"),
  "findings/QU-02.md": finding("QU-02", { title: "Lease is lost" }),
  "findings/meetings/2026-11-03.md": MINUTES,
};

test("minutes are no record, and may name a finding that is gone", async () => {
  const folder = project(FILES);
  const { records, meetings } = load(folder.path("findings"));
  expect(records.map(({ id }) => id)).toEqual(["QU-01", "QU-02"]);
  expect(meetings).toMatchObject([{ date: "2026-11-03", attendees: ["platform", "storage"] }]);
  expect(await folder.run("check", "--strict")).toMatchObject({ status: 0 });
});

test("a mistake in minutes is shown at its place", async () => {
  const { status, stdout, stderr } = await project({
    "findings/meetings/a.md": MINUTES.replace("attendees", "atendees"),
    "findings/meetings/b.md": `${MINUTES}<<<<<<< HEAD\nOne\n=======\nTwo\n>>>>>>> theirs\n`,
  }).run("check");
  expect(status).toBe(1);
  expect(stdout + stderr).toMatch(/a\.md:4:1 .*Did you mean "attendees"\?.*b\.md:18:1 +error +conflict-markers/s);
});

test("history tells no change of minutes, and skips nothing", async () => {
  const repo = project();
  repo.commit("Start", FILES);
  repo.commit("Amend", { "findings/meetings/2026-11-03.md": `${MINUTES}More.\n` });
  const { stdout, stderr } = await repo.run("triage", "--since", "2026-01-01", "--format", "json");
  expect([JSON.parse(stdout), stderr]).toMatchObject([{ imports: [{ findings: 2, decisions: 0 }], changes: [] }, ""]);
});

test("minutes follow a renumbered finding", async () => {
  const folder = project(FILES);
  await folder.run("renumber", "QU-01", "QU-07");
  expect(folder.read("findings/meetings/2026-11-03.md")).toBe(MINUTES.replaceAll("QU-01", "QU-07"));
});

test("an export holds the minutes, unless it is filtered", async () => {
  const folder = project(FILES);
  expect((await folder.json("export")).files).toEqual({ "meetings/2026-11-03.md": MINUTES });
  expect((await folder.json("export", "--severity", "S2")).files).toEqual({});
});

test("an editor checks minutes by their own schema", () => {
  const isValid = new Ajv({ strict: false, validateFormats: false }).compile(recordJsonSchema());
  expect(isValid({ type: "meeting", date: "2026-11-03", decisions: [{ id: "QU-01", note: "Why." }] })).toBe(true);
  expect(isValid({ type: "meeting", date: "2026-11-03", severity: "S1" })).toBe(false);
});
