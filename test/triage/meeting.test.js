import { expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { subjectOf } from "../../src/site/data/meeting.ts";
import { refusalOf } from "../../src/site/integration/save-meeting.ts";
import { describeChosen, listChanges } from "../../src/triage/choice.ts";
import { dropApplied } from "../../src/triage/drop-applied.ts";
import { withPairSettled, withRowUndone, withStatusCascaded, withValue } from "../../src/triage/meeting.ts";
import { toOutcome } from "../../src/triage/outcome.ts";
import { finding, project } from "../support/project.js";

const RULES = { openStatuses: ["open", "untested"], fixedStatuses: ["fixed"], runtimeFields: ["status", "resolution"] };
const EMPTY = { date: "2026-11-03", notes: "", choices: [] };
const SUBJECT = {
  id: "QU-01",
  title: "Retry",
  aliases: [],
  values: { status: "open", severity: "S1" },
  runtimes: { a: {}, b: { status: "untested", resolution: "No rig." }, c: { status: "fixed" } },
};
const choose = (meeting, field, to) =>
  withStatusCascaded(meeting, withValue(meeting, SUBJECT, undefined, field, to), SUBJECT, RULES);

test("closing a finding closes the runtimes that are open on their own, and taking it back undoes both", () => {
  const closed = choose(choose(EMPTY, "status", "withdrawn"), "resolution", "As designed.");
  expect(toOutcome(closed, RULES).decisions.map(({ runtime, set }) => [runtime, set])).toEqual([
    [undefined, { status: { from: "open", to: "withdrawn" }, resolution: { from: null, to: "As designed." } }],
    ["b", { status: { from: "untested", to: "withdrawn" }, resolution: { from: "No rig.", to: "As designed." } }],
  ]);
  expect(choose(choose(closed, "status", "open"), "resolution", null)).toEqual(EMPTY);
});

test("a runtime can be kept open against the whole", () => {
  const meeting = withValue(choose(EMPTY, "status", "fixed"), SUBJECT, "a", "status", "open");
  expect(meeting.choices.at(-1)).toMatchObject({ runtime: "a", set: { status: { from: "open", to: "open" } } });
});

test("a severity for one runtime waits for its split", () => {
  expect(toOutcome(withValue(EMPTY, SUBJECT, "a", "severity", "S3"), RULES).decisions).toEqual([]);
});

test("a merge request is reason enough for a fix, and for no other status", () => {
  const fieldsOf = (status) =>
    Object.keys(toOutcome(choose(choose(EMPTY, "status", status), "fixedIn", ["!7"]), RULES).decisions[0].set);
  expect([fieldsOf("fixed"), fieldsOf("withdrawn")]).toEqual([["status", "fixedIn"], ["fixedIn"]]);
});

test("a runtime that inherits a finding or shares its code can be decided on, and not split off", () => {
  const team = project({
    "findings/catalogue.yaml": "runtimes: {js: {}, edge: {embeds: [js]}, temporal: {}}",
    "findings/QU-01.md": finding("QU-01", { runtimes: ["js"] }),
    "findings/QU-02.md": finding("QU-02", { runtimes: [] }),
    "findings/QU-03.md": finding("QU-03", { runtimes: ["js", "temporal"] }),
    "findings/QU-04.md": finding("QU-04"),
  });
  const catalogue = load(team.path("findings"));
  const subjects = catalogue.findings.map((each) => subjectOf(catalogue, each));
  expect(subjects.map(({ runtimes, separable }) => `${Object.keys(runtimes)} / ${separable}`)).toEqual([
    "js,edge / ",
    "js,edge,temporal / ",
    "js,temporal,edge / js,temporal",
    " / ",
  ]);
});

const [A, B, C] = ["A-1", "B-1", "C-1"].map((id) => ({ ...SUBJECT, id }));
const merges = (meeting) =>
  toOutcome(meeting, RULES).decisions.flatMap(({ id, merge }) => (merge ? `${id}>${merge.into}` : []));

test("a verdict on a pair replaces the earlier one, and leaves other pairs alone", () => {
  const first = withPairSettled(withPairSettled(EMPTY, A, B, A.id), A, B, B.id);
  expect(merges(first)).toEqual(["A-1>B-1"]);
  expect(merges(withPairSettled(first, C, A))).toEqual(["A-1>B-1"]);
  expect(merges(withPairSettled(first, C, A, A.id))).toEqual(["A-1>B-1", "C-1>A-1"]);
});

test("a pair that is kept apart is told as one more relation", () => {
  const [choice] = withPairSettled(EMPTY, { ...A, values: { related: ["C-1"] } }, B).choices;
  expect(listChanges(choice).map(describeChosen)).toEqual(["related: B-1 added"]);
});

test("undoing a pair keeps what else was chosen for the partner", () => {
  const owned = withValue(EMPTY, B, undefined, "owner", "core");
  expect(withRowUndone(withPairSettled(owned, A, B, A.id), A, B)).toEqual(owned);
});

test("merges in a circle are held back", () => {
  const pairs = [
    [A, B],
    [B, C],
    [C, A],
  ];
  expect(
    merges(pairs.reduce((meeting, [one, other]) => withPairSettled(meeting, one, other, other.id), EMPTY)),
  ).toEqual([]);
});

const lowered = { id: "QU-01", set: { severity: { from: "S1", to: "S3" } } };
const recorded = { id: "QU-01", changes: [{ field: "severity", from: "S1", to: "S3" }] };
const minutes = (entry, date = EMPTY.date) => [{ date, notes: "", decisions: [entry] }];
const asLowered = { ...SUBJECT, values: { severity: "S3" } };

test.each([
  ["stays while the site doesn't show it", lowered, SUBJECT, [], 1],
  ["leaves when the finding has the value", lowered, asLowered, [], 0],
  ["leaves when the minutes have it, whatever happened since", lowered, SUBJECT, minutes(recorded), 0],
  [
    "leaves after a renumbering",
    lowered,
    { ...SUBJECT, id: "A-1", aliases: ["QU-01"] },
    minutes({ ...recorded, id: "A-1" }),
    0,
  ],
  ["stays if only another day's minutes have it", lowered, SUBJECT, minutes(recorded, "2026-10-27"), 1],
  ["stays until its note is in the minutes", { ...lowered, note: "Why." }, asLowered, minutes(recorded), 1],
])("a choice %s", (_, choice, subject, meetings, left) => {
  expect(dropApplied({ ...EMPTY, choices: [choice] }, { findings: [subject], meetings }).choices).toHaveLength(left);
});

test("a choice that is made again after it landed stays until the minutes have it again", () => {
  const published = (...decisions) => ({ findings: [SUBJECT], meetings: [{ date: EMPTY.date, notes: "", decisions }] });
  const again = choose(dropApplied(EMPTY, published(recorded)), "severity", "S3");
  expect(toOutcome(dropApplied(again, published(recorded)), RULES).decisions).toMatchObject([{ minutesSeen: 1 }]);
  expect(dropApplied(again, published(recorded, recorded)).choices).toEqual([]);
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
