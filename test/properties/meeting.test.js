// Any mix of choices lands as the meeting's page showed it.
import fc from "fast-check";
import { expect, test } from "vitest";
import { assembleCatalogue } from "../../src/catalogue/load/load.ts";
import { stateOn } from "../../src/catalogue/model/on-runtime.ts";
import { checkCatalogue } from "../../src/catalogue/rules/check.ts";
import { withChanges } from "../../src/catalogue/write/write.ts";
import { planOutcome } from "../../src/triage/apply/plan.ts";
import { isSameValue } from "../../src/triage/meeting/choice.ts";
import { MEETING_FIELDS, readField, splitName } from "../../src/triage/meeting/draft.ts";
import { dropApplied, previewMeeting } from "../../src/triage/meeting/preview.ts";
import { EMPTY, edited, pageContext } from "../support/meeting-context.js";
import { finding, project } from "../support/project.js";

const IDS = ["QU-1", "QU-2", "QU-3"];
const RUNTIMES = ["a", "b", "c", "edge"];
const CONFIG = "runtimes: {a: {paths: [a/]}, b: {paths: [b/]}, c: {}, edge: {embeds: [a]}}";
const FIXED = { status: "fixed", fixedIn: ["!1"] };
const { dir } = project();

const one = fc.constantFrom;
const record = fc
  .tuple(
    one(
      { runtimes: ["a", "b"] },
      { runtimes: ["a", "b", "c"] },
      { runtimes: "all" },
      { runtimes: [] },
      { evidence: ["a/x.ts:1", "b/x.ts:1"] },
    ),
    one({}, {}, {}, { status: "untested", resolution: "No rig." }, FIXED),
    one({}, {}, { byRuntime: { b: FIXED } }, { byRuntime: { a: { status: "open", milestone: "v1" } } }),
    one({}, { severity: "S1", owner: "core" }, { severity: "S3", milestone: "v2", inProgress: ["!2"] }),
  )
  .map((parts) => JSON.parse(JSON.stringify(Object.assign({}, ...parts))));

const action = fc.tuple(
  one(...IDS),
  one(undefined, undefined, undefined, ...RUNTIMES),
  fc.oneof(
    ...Object.entries({
      status: ["open", "fixed", "fixed", "withdrawn", "untested"],
      resolution: ["Because.", null],
      fixedIn: [["!9"]],
      severity: ["S1", "S2", "S3"],
      owner: ["platform", null],
      milestone: ["v3", null],
      inProgress: [["!8"], []],
      deferUntil: ["2026-12-01", "2020-01-01"],
      causedBy: IDS.map((id) => [id]),
      note: ["As agreed."],
      verify: [true],
      split: [{ title: "Apart" }],
      merge: IDS.map((into) => ({ into })),
    }).map(([name, values]) => ({
      arbitrary: fc.tuple(one(name), one(...values)),
      weight: /status|note|merge|split/.test(name) ? 3 : 1,
    })),
  ),
);

function choose(context, meeting, [id, runtime, [name, value]]) {
  const subject = { id, runtime };
  if (runtime ? !stateOn(context, context.find(id), runtime) : name === "split") return meeting;
  if (name === "status") return edited(context, meeting, "setStatus", subject, value);
  if (MEETING_FIELDS.includes(name)) return edited(context, meeting, "setValue", subject, name, value);
  return edited(context, meeting, "update", subject, { [name]: value });
}

const stateOf = (words, found) =>
  [undefined, ...RUNTIMES].map((runtime) =>
    Object.fromEntries(
      MEETING_FIELDS.map((field) => [field, [readField(words, found, runtime, field)].flat().sort().join()]),
    ),
  );

test("`apply` refuses nothing that the page accepted, and leaves the findings as the page said", () => {
  let landed = 0;
  const property = fc.property(
    fc.tuple(record, record, record),
    fc.array(action, { minLength: 1, maxLength: 14, size: "max" }),
    (records, actions) => {
      const texts = {
        "catalogue.yaml": CONFIG,
        ...Object.fromEntries(IDS.map((id, at) => [`${id}.md`, finding(id, records[at])])),
      };
      const { catalogue } = assembleCatalogue(
        dir,
        Object.entries(texts).map(([path, text]) => ({ path, file: path, text })),
      );
      const context = pageContext(catalogue);
      const meeting = actions.reduce((sofar, each) => choose(context, sofar, each), EMPTY);
      const shown = previewMeeting(context, meeting);

      const outcome = JSON.parse(JSON.stringify(shown.outcome));
      const { files, results } = planOutcome(catalogue, outcome, {});
      const loaded = withChanges(catalogue, files);
      const after = pageContext(loaded.catalogue);
      expect(checkCatalogue(loaded).filter(({ severity }) => severity === "error")).toEqual([]);
      const told = (list) => list.map(({ state, change: { created, ...change } }) => ({ state, ...change }));
      expect(told(results)).toEqual(told(shown.results));

      const names = new Map(IDS.map((id) => [id, id]));
      for (const { choice, change } of results)
        if (change.created) names.set(splitName(choice.id, choice.runtime), change.created);
      for (const [name, id] of names)
        expect(stateOf(after, after.find(id)), name).toEqual(stateOf(context, shown.find(name)));

      for (const { state, change, target } of results) {
        expect(change.notApplied).toBeUndefined();
        if (state !== "applied" || change.effects || !MEETING_FIELDS.includes(change.field)) continue;
        const value = readField(after, after.find(names.get(target.id)), target.runtime, change.field);
        const holds = Array.isArray(change.to)
          ? change.to.every((item) => value.includes(item))
          : isSameValue(value, change.to);
        expect(holds, JSON.stringify({ target, change, value })).toBe(true);
        landed++;
      }
      expect(planOutcome(loaded.catalogue, outcome, {}).results.filter(({ state }) => state === "applied")).toEqual([]);
      expect(dropApplied(after, { ...meeting, choices: outcome.decisions }).choices).toEqual([]);
    },
  );
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 100) });
  expect(landed).toBeGreaterThan(100);
});
