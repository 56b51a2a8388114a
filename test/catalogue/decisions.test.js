import { expect, test } from "vitest";
import { decisionStatus, isInForce, supersededBy } from "../../src/catalogue/model/decisions.ts";
import { assemble } from "../support/catalogue.js";
import { decision } from "../support/project.js";

/** What is said of the first of some decisions, each of which names the one before it under `supersedes`. */
function firstOfChain(statuses, config = "title: Log") {
  const files = statuses.map((status, index) => [
    `D-${index + 1}.md`,
    decision(`D-${index + 1}`, { status, supersedes: index > 0 ? [`D-${index}`] : [] }),
  ]);
  const { catalogue } = assemble({ "catalogue.yaml": config, ...Object.fromEntries(files) });
  const [first] = catalogue.decisions;
  return [
    decisionStatus(catalogue, first),
    isInForce(catalogue, first),
    supersededBy(catalogue, first).map(({ id }) => id),
  ];
}

test.each([
  ["accepted", ["accepted", true, []]],
  ["accepted proposed", ["accepted", true, []]],
  ["accepted rejected accepted", ["accepted", true, []]],
  ["accepted superseded rejected", ["accepted", true, []]],
  ["accepted accepted", ["superseded", false, ["D-2"]]],
  ["accepted superseded accepted", ["superseded", false, ["D-2"]]],
  ["superseded deprecated", ["superseded", false, ["D-2"]]],
  ["superseded rejected", ["superseded", false, []]],
])("the first of the chain %j is %j", (statuses, expected) => {
  expect(firstOfChain(statuses.split(" "))).toEqual(expected);
});

test("with a team's own statuses, nothing is said to be in force or not", () => {
  expect(firstOfChain(["live", "live"], "decisionStatuses: [draft, live]")).toEqual(["live", undefined, ["D-2"]]);
});
