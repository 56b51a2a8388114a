// What check says of the mistakes that would make a list on the site wrong.
import { expect, test } from "vitest";
import { assemble } from "../support/catalogue.js";
import { decision, finding } from "../support/project.js";

const problems = (files) => assemble(files).diagnostics.map(({ severity, message }) => `${severity} ${message}`);
const ROOTED = "repositories: {sdk: {root: packages, topLevel: docs/}}";

test.each([
  [ROOTED, "run.ts:1", ['warning "run.ts" names no folder. Did you mean "core/src/run.ts"? Write the whole path.']],
  [ROOTED, "other.ts:1", ['warning "other.ts" names no folder. Write the whole path.']],
  [
    ROOTED,
    "src/run.ts:1",
    [expect.stringContaining('"src/run.ts" looks like the end of a path. Did you mean "core/src/run.ts"?')],
  ],
  [ROOTED, "docs/guide.md:1", []],
  [ROOTED, "edge/src/run.ts:1 and run.ts:9", []],
  ["title: Flat", "run.ts:1", [expect.stringContaining('or "./run.ts" if this is it.')]],
  ["title: Flat", "./run.ts:1", []],
  ["title: Flat", "other.ts:1", []],
  ["title: Flat", "src/run.ts:1", []],
])("under %j, a defect site at %j gives %j", (config, cited, expected) => {
  const whole = finding("QU-1", { evidence: ["core/src/run.ts:4", "core/docs/guide.md:2"] });
  expect(
    problems({ "catalogue.yaml": config, "QU-1.md": whole, "QU-2.md": finding("QU-2", { evidence: [cited] }) }),
  ).toEqual(expected);
});

test.each([
  [
    "accepted",
    [
      'warning D-1 is superseded by D-2, and still accepted. Set its status to superseded, or use "amends" if it stays in force.',
    ],
  ],
  ["rejected", []],
])("an accepted decision that a(n) %s one supersedes gives %j", (status, expected) => {
  expect(problems({ "D-1.md": decision("D-1"), "D-2.md": decision("D-2", { status, supersedes: ["D-1"] }) })).toEqual(
    expected,
  );
});

test.each([
  ["severity=s1&state=open&group=owner", []],
  ["severity=S9", [expect.stringMatching(/^warning This catalogue has no severity "S9"/)]],
  ["severty=S1", ['warning "severty" is not a filter. Did you mean "severity"?']],
])("the view %j gives %j", (query, expected) => {
  expect(problems({ "catalogue.yaml": `views: {Urgent: "${query}"}`, "QU-1.md": finding("QU-1") })).toEqual(expected);
});
