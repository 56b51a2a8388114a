import { expect, test } from "vitest";
import { refusalOf } from "../../src/site/integration/save.ts";
import { describeChosen, listChanges } from "../../src/triage/meeting/choice.ts";
import { dropApplied, previewMeeting } from "../../src/triage/meeting/preview.ts";
import { assemble } from "../support/catalogue.js";
import { EMPTY, edited, pageContext } from "../support/meeting-context.js";
import { finding } from "../support/project.js";

function contextOf(findings, more = {}) {
  const files = Object.entries(findings).map(([id, fields]) => [`${id}.md`, finding(id, fields)]);
  return pageContext(assemble({ ...Object.fromEntries(files), ...more }).catalogue);
}

const byRuntime = { b: { status: "untested", resolution: "No rig." }, c: { status: "fixed", fixedIn: ["!1"] } };
const page = contextOf({
  "QU-01": { severity: "S1", runtimes: ["a", "b", "c"], byRuntime },
  "A-1": {},
  "B-1": { severity: "S3" },
  "C-1": {},
  "D-1": { related: ["C-1"] },
});
const [QU, A, B, C] = ["QU-01", "A-1", "B-1", "C-1"];
const choose = (meeting, field, to, runtime) =>
  field === "status"
    ? edited(page, meeting, "setStatus", { id: QU, runtime }, to)
    : edited(page, meeting, "setValue", { id: QU, runtime }, field, to);
const decisionsOf = (meeting, context = page) => previewMeeting(context, meeting).outcome.decisions;
const wordsOf = ({ choices }) => choices.map((choice) => `${choice.id} ${listChanges(choice).map(describeChosen)}`);

test("closing a finding closes the runtimes that are open on their own, and taking it back undoes both", () => {
  const closed = choose(choose(EMPTY, "status", "withdrawn"), "resolution", "As designed.");
  expect(decisionsOf(closed).map(({ runtime, set }) => [runtime, set])).toEqual([
    [undefined, { status: { from: "open", to: "withdrawn" }, resolution: { from: null, to: "As designed." } }],
    ["b", { status: { from: "untested", to: "withdrawn" } }],
  ]);
  expect(previewMeeting(page, closed).find("QU-01").byRuntime.b).toEqual({ status: "withdrawn" });
  expect(choose(choose(closed, "status", "open"), "resolution", null)).toEqual(EMPTY);
});

test("a runtime can be kept open against the whole", () => {
  const meeting = choose(choose(EMPTY, "status", "fixed"), "status", "open", "a");
  expect(meeting.choices.at(-1)).toMatchObject({ runtime: "a", set: { status: { from: "open", to: "open" } } });
});

test("a severity for one runtime waits for its split", () => {
  expect(decisionsOf(choose(EMPTY, "severity", "S3", "a"))).toEqual([]);
});

test("a merge request is reason enough for a fix, and for no other status", () => {
  const fieldsOf = (status) =>
    Object.keys(decisionsOf(choose(choose(EMPTY, "status", status), "fixedIn", ["!7"]))[0]?.set ?? {});
  expect([fieldsOf("fixed"), fieldsOf("withdrawn")]).toEqual([["status", "fixedIn"], []]);
});

test("a runtime that inherits a finding or shares its code can be decided on, and not split off", () => {
  const context = contextOf(
    { "QU-01": { runtimes: ["js"] }, "QU-02": { runtimes: [] }, "QU-03": { runtimes: ["js", "temporal"] } },
    { "catalogue.yaml": "runtimes: {js: {}, edge: {embeds: [js]}, temporal: {}}" },
  );
  const where = (id, parts) =>
    ["js", "edge", "temporal"].filter((runtime) => {
      const { results } = previewMeeting(context, { ...EMPTY, choices: [{ id, runtime, ...parts }] });
      return results[0]?.state === "applied";
    });
  const [plan, split] = [{ set: { milestone: { from: null, to: "v1" } } }, { split: { title: "Apart" } }];
  expect(["QU-01", "QU-02", "QU-03"].map((id) => `${where(id, plan)} / ${where(id, split)}`)).toEqual([
    "js,edge / ",
    "js,edge,temporal / ",
    "js,edge,temporal / js,temporal",
  ]);
});

test("the page asks about a verification that `apply` would refuse for changed lines", () => {
  const context = { ...page, find: (id) => ({ ...page.find(id), isDrifted: true }) };
  const { outcome, questions } = previewMeeting(context, edited(page, EMPTY, "update", { id: A }, { verify: true }));
  expect([outcome.decisions, questions[0].text]).toEqual([[], expect.stringContaining("lines have changed")]);
});

const pair = (meeting, one, other, survivor) => edited(page, meeting, "settlePair", [one, other], survivor);
const merges = (meeting) => decisionsOf(meeting).flatMap(({ id, merge }) => (merge ? `${id}>${merge.into}` : []));

test("a verdict on a pair replaces the earlier one, and leaves other pairs alone", () => {
  const first = pair(pair(EMPTY, A, B, A), A, B, B);
  expect(merges(first)).toEqual(["A-1>B-1"]);
  expect(merges(pair(first, C, A))).toEqual(["A-1>B-1"]);
  expect(merges(pair(first, C, A, A))).toEqual(["A-1>B-1", "C-1>A-1"]);
});

test("a pair that is kept apart is told as one more relation", () => {
  expect(wordsOf(pair(EMPTY, "D-1", B))).toEqual(["D-1 related: B-1 added"]);
});

test("undoing a pair keeps what else was chosen for the partner", () => {
  const owned = edited(page, EMPTY, "setValue", { id: B }, "owner", "core");
  expect(edited(page, pair(owned, A, B, A), "undo", A, B)).toEqual(owned);
});

test("a merge is asked about where no status can close a duplicate", () => {
  const statuses = "statuses: [{name: open, state: open}, {name: fixed, state: closed, fixed: true}]";
  const context = contextOf({ "A-1": {}, "B-1": {} }, { "catalogue.yaml": statuses });
  const { outcome, questions } = previewMeeting(context, pair(EMPTY, A, B, B));
  expect([outcome.decisions, questions[0].text]).toEqual([[], expect.stringContaining("No status closes a finding")]);
});

test("merges in a circle are held back", () => {
  expect(merges(pair(pair(pair(EMPTY, A, B, B), B, C, C), C, A, A))).toEqual([]);
});

test("a survivor can be told to keep the severity that a merge would raise", () => {
  const merged = pair(EMPTY, A, B, B);
  expect(previewMeeting(page, merged).results[0].change.effects).toEqual(["B-1 severity: S3 → S2"]);
  expect(previewMeeting(page, edited(page, merged, "setValue", { id: B }, "severity", "S3")).find("B-1").severity).toBe(
    "S3",
  );
});

test("a verdict on a group replaces the earlier one, and relates those that it leaves out", () => {
  const settle = (meeting, ...verdict) => edited(page, meeting, "settleGroup", [A, B, C], ...verdict);
  const first = settle(EMPTY, "A-1");
  expect(wordsOf(first)).toEqual(["B-1 caused by: A-1", "C-1 caused by: A-1"]);
  expect(wordsOf(settle(first, "B-1", [A, B])).sort()).toEqual(["A-1 caused by: B-1", "C-1 related: B-1"]);
  expect(wordsOf(settle(first)).sort()).toEqual(["B-1 related: A-1", "C-1 related: A-1, B-1"]);
});

test("a choice that is taken back after a download is asked for again", () => {
  const { choices: sent } = choose(EMPTY, "severity", "S3");
  expect(wordsOf(edited(page, { ...EMPTY, sent }, "reverseSent"))).toEqual(["QU-01 severity stays S1"]);
});

const lowered = { id: "QU-01", set: { severity: { from: "S1", to: "S3" } } };
const recorded = { id: "QU-01", changes: [{ field: "severity", from: "S1", to: "S3" }] };
const [asItWas, asLowered] = [{ "QU-01": { severity: "S1" } }, { "QU-01": { severity: "S3" } }];
const minutes = (decisions, date = EMPTY.date) => ({
  [`meetings/${date}.md`]: `---\n${JSON.stringify({ type: "meeting", date, decisions })}\n---\n`,
});

test.each([
  ["stays while the site doesn't show it", lowered, asItWas, {}, 1],
  ["leaves when the finding has the value", lowered, asLowered, {}, 0],
  ["leaves when the minutes have it, whatever happened since", lowered, asItWas, minutes([recorded]), 0],
  ["leaves after a renumbering", lowered, { "A-1": { aliases: ["QU-01"] } }, minutes([{ ...recorded, id: "A-1" }]), 0],
  ["stays if only another day's minutes have it", lowered, asItWas, minutes([recorded], "2026-10-27"), 1],
  ["stays until its note is in the minutes", { ...lowered, note: "Why." }, asLowered, minutes([recorded]), 1],
])("a choice %s", (_, choice, findings, meetings, left) => {
  expect(dropApplied(contextOf(findings, meetings), { ...EMPTY, choices: [choice] }).choices).toHaveLength(left);
});

test("a choice that is still to land follows a renumbered finding", () => {
  const context = contextOf({ "A-1": { aliases: ["QU-01"], severity: "S1" } });
  expect(dropApplied(context, { ...EMPTY, choices: [lowered] }).choices).toEqual([{ ...lowered, id: "A-1" }]);
});

test("a choice that is made again after it landed stays until the minutes have it again", () => {
  const published = (...decisions) => contextOf(asItWas, minutes(decisions));
  const again = choose(dropApplied(published(recorded), EMPTY), "severity", "S3");
  expect(decisionsOf(dropApplied(published(recorded), again))).toMatchObject([{ minutesSeen: 1 }]);
  expect(dropApplied(published(recorded, recorded), again).choices).toEqual([]);
});

test.each([
  ["127.0.0.1", {}, false],
  ["::ffff:127.0.0.1", { host: "127.0.0.1:4321", origin: "http://127.0.0.1:4321" }, false],
  ["::1", { host: "[::1]:4321", origin: "http://[::1]:4321" }, false],
  ["192.0.2.7", {}, true],
  ["127.0.0.1", { "x-forwarded-for": "192.0.2.7" }, true],
  ["127.0.0.1", { host: "localhost.example.test", origin: "http://localhost.example.test" }, true],
  ["127.0.0.1", { origin: "http://localhost:3000" }, true],
  ["127.0.0.1", { origin: undefined }, true],
  ["127.0.0.1", { "x-findings-token": undefined }, true],
  ["127.0.0.1", { "content-length": undefined }, true],
])("a save from %s with %j is refused: %s", (remoteAddress, more, isRefused) => {
  const own = {
    host: "localhost:4321",
    origin: "http://localhost:4321",
    "x-findings-token": "t",
    "content-length": "9",
  };
  const request = { method: "POST", socket: { remoteAddress }, headers: { ...own, ...more } };
  expect(refusalOf(request, "t") !== undefined).toBe(isRefused);
});
