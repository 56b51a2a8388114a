import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { input } from "../support/inputs.js";
import { project, ROOT } from "../support/project.js";

const expected = JSON.parse(readFileSync(input("team/expected.json"), "utf8"));
const { findings, decisions } = await project().json("export", "--dir", join(ROOT, "findings"));
/** The team's text names some of the causes. The others are model-labelled. */
const mentionsOf = ({ id, links, causedBy = [] }) =>
  links.filter((link) => !causedBy.includes(link) || expected.findings[id].mentions.includes(link)).sort();
const byId = (records, facts) =>
  Object.fromEntries(records.map((record) => [record.id, { ...facts(record), mentions: mentionsOf(record) }]));

test("the shipped findings carry the team's facts", () => {
  const facts = ({ severity, verification, status, provenance }) => ({
    severity,
    verification,
    status,
    provenance: provenance.toSorted(),
  });
  expect(byId(findings, facts)).toEqual(expected.findings);
});

test("the shipped decisions carry the team's facts", () => {
  expect(byId(decisions, ({ date }) => ({ date }))).toEqual(expected.decisions);
});

test("each fixed finding names as many cells as the team counts", () => {
  const cells = findings.filter(({ status }) => status === "fixed").map(({ id, provenBy }) => [id, provenBy.length]);
  expect(Object.fromEntries(cells)).toEqual({ "DI-17": 9, "DI-20": 4, "RM-29": 15, "RM-50": 2 });
});

test("every shipped finding states its runtimes, and no title is longer than 100 characters", () => {
  expect(
    [...findings, ...decisions].filter(({ runtimesDerived, title }) => runtimesDerived || title.length > 100),
  ).toEqual([]);
});
