import { expect, test } from "vitest";
import { finding, project } from "../support/project.js";

const FIXED = { status: "fixed", fixedIn: ["!7"] };
const env = { SOURCE_DATE_EPOCH: String(Date.parse("2026-02-10") / 1000) };

function files(findings) {
  const own = (id) => ({ title: id.replace("-", ""), body: "", evidence: [`src/${id}.ts:1`] });
  const entry = ([id, fields]) => [`findings/${id}.md`, finding(id, { ...own(id), ...fields })];
  return Object.fromEntries(Object.entries(findings).map(entry));
}

const triage = (team) => team.json("triage", { env });
const minutes = (date, id) => ({
  [`findings/meetings/${date}.md`]: `---\ntype: meeting\ndate: ${date}\ndecisions: [{id: ${id}, note: Seen.}]\n---\n`,
});

test("the agenda opens with what is new, has each finding once, and takes a cause with its symptoms", async () => {
  const team = project();
  team.commit(
    "Start",
    files({
      "A-1": { severity: "S1", verification: "unverified" },
      "A-2": { severity: "S3" },
      "A-3": { severity: "S1", causedBy: ["A-2"] },
      "A-4": { severity: "S1", causedBy: ["A-3"], owner: "core" },
      "A-5": { needsReview: ["cut-title", "derived-runtimes"] },
      "A-6": { needsReview: ["cut-title", "unclear-status"] },
    }),
  );
  team.commit("Before", files({ "B-1": {} }), "2026-01-20T12:00:00Z");
  team.commit("Meet", { ...files({ "B-2": {} }), ...minutes("2026-01-27", "B-2") }, "2026-01-27T12:00:00Z");
  team.commit("After", files({ "B-3": { severity: "S3", opened: "2026-01-10" } }), "2026-01-28T12:00:00Z");

  const { agenda, reasons } = await triage(team);
  expect(agenda).toEqual([
    { id: "B-3", queues: ["new"], members: [] },
    {
      id: "A-2",
      queues: [],
      members: [
        { id: "A-3", queues: ["unowned"], tie: "symptom" },
        { id: "A-4", queues: [], tie: "symptom" },
      ],
    },
    { id: "A-1", queues: ["unowned", "unverified"], members: [] },
    { id: "A-6", queues: ["imported"], members: [] },
  ]);
  expect([reasons.new, reasons.imported]).toEqual([
    { "B-3": "New since the meeting of 2026-01-27" },
    { "A-6": "The source's status was unclear" },
  ]);
});

test("a closed cause proposes its symptoms until someone has looked since", async () => {
  const team = project();
  const both = { runtimes: ["a", "b"] };
  team.commit(
    "Start",
    files({
      "A-1": {},
      "A-2": { causedBy: ["A-1"], reviewed: "2026-02-01" },
      "A-3": { causedBy: ["A-1"], deferUntil: "2026-12-01" },
      "A-4": { causedBy: ["A-1"], verifiedOn: "2026-02-06" },
      "B-1": both,
      "B-2": { ...both, causedBy: ["B-1"] },
      "B-3": { runtimes: ["b"], causedBy: ["B-1"] },
      "C-1": { status: "withdrawn", duplicateOf: "A-2" },
      "C-2": { causedBy: ["C-1"] },
    }),
  );
  team.commit("Fix", files({ "A-1": FIXED, "B-1": { ...both, byRuntime: { a: FIXED } } }), "2026-02-05T12:00:00Z");
  expect((await triage(team)).reasons["cause-closed"]).toEqual({
    "A-2": "Its cause A-1 is closed. Is it still there?",
    "A-3": "Its cause A-1 is closed. Is it still there?",
    "B-2": "Its cause B-1 is closed on a. Is it still there?",
  });
});
