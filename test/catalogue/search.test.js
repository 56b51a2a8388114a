import { expect, test } from "vitest";
import { decision, finding, project } from "../support/project.js";

const padding = Array.from({ length: 8 }, (_, n) => [`findings/PA-${n}.md`, finding(`PA-${n}`, { title: "Padding" })]);
const team = project({
  ...Object.fromEntries(padding),
  "findings/QU-1.md": finding("QU-1", { title: "The broker loses its hooks after a crash", body: "It is read only." }),
  "findings/QU-2.md": finding("QU-2", {
    title: "Orders print twice",
    body: `The broker forgets a crash, and its hooks too. ${"Other words make this text long. ".repeat(60)}`,
  }),
  "findings/QU-10.md": finding("QU-10", {
    title: "A target is missed",
    body: "Twice, orders print. See `this.store.renewLease()`.",
  }),
  "findings/D-1.md": decision("D-1", { title: "Poll for retries", body: "Since QU-1." }),
});

const found = async (...words) => (await team.json("search", ...words)).results.map(({ id }) => id);

test.each([
  ["a wrong word that a long record holds with all the others", "broker forgets hooks crash", "QU-1"],
  ["a wrong word that is rarer than the others", "broker poll hooks", "QU-1"],
  ["a wrong word that is one letter from another title's", "broker margets hooks", "QU-1"],
  ["a typo in the first letter", "rpint orders", "QU-2"],
  ["another form", "polling retried", "D-1"],
  ["the start of a word", "brok hoo", "QU-1"],
  ["a part of a name", "lease", "QU-10"],
  ["the end of a dotted name", "store.renewLease", "QU-10"],
  ["a hyphen that the record lacks", "read-only", "QU-1"],
  ["words of the body", "forgets long text", "QU-2"],
])("the record comes first despite %s", async (_, query, id) => {
  expect((await found(query))[0]).toBe(id);
});

test("an id gives its record before a longer id and a mention", async () => {
  const [first, ...others] = await found("qu-1");
  expect([first, others.sort()]).toEqual(["QU-1", ["D-1", "QU-10"]]);
});

test("a phrase keeps the records that hold it, or else is taken as words", async () => {
  expect([await found('"twice orders"'), await found('"print orders"')]).toEqual([["QU-10"], ["QU-2", "QU-10"]]);
});

test("the command takes bare words, and says when no record holds them all", async () => {
  expect((await team.run("search", "broker", "poll", "hooks")).stderr).toContain("for “broker hooks”");
  expect(await team.run("search", "zebra", "crossing")).toMatchObject({ stderr: expect.stringContaining("No record") });
});
