import { expect, test } from "vitest";
import { importing, refusalOf } from "../support/importing.js";

const RULES = [
  { id: "empty-catch", defaultConfiguration: { level: "note" }, messageStrings: { own: { text: "Catches {0}." } } },
];

function result(startLine, more = {}, uri = "src/a.ts") {
  const locations = [{ physicalLocation: { artifactLocation: { uri }, region: { startLine } } }];
  return { ruleId: "empty-catch", message: { text: "Empty catch." }, locations, ...more };
}

const scan = (...results) => ({
  "scan.sarif": JSON.stringify({
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "Lint", rules: RULES } }, results }],
  }),
});
const places = ({ records }) =>
  Object.values(records).map(({ id, status, evidence }) => `${id} ${status} ${evidence[0].text}`);

test("a result takes its level and message from its rule, and cites any path", async () => {
  const { records } = await importing(
    scan(
      result(4, { message: { id: "own", arguments: ["[all](1)"] } }, "my%20app/a.ts"),
      result(9, { level: "error", suppressions: [{ justification: "Meant." }] }),
    ),
  );
  expect(records["LINT-1"]).toMatchObject({ title: "Catches all", severity: "note", verification: "unverified" });
  expect(records["LINT-1"].evidence[0].citations).toEqual([{ path: "my app/a.ts", start: 4, end: 4 }]);
  expect(records["LINT-2"]).toMatchObject({ severity: "error", status: "withdrawn", resolution: "Meant." });
});

test("a later scan keeps the ids of look-alikes that moved, adds the new one and closes nothing", async () => {
  const first = await importing(scan(result(10), result(50), result(7, {}, "src/gone.ts")));
  const second = await first.again(scan(result(2), result(35), result(75)), { update: true });
  expect(places(second)).toEqual([
    "LINT-1 open src/a.ts:35",
    "LINT-2 open src/a.ts:75",
    "LINT-3 open src/gone.ts:7",
    "LINT-4 open src/a.ts:2",
  ]);
  expect(second.notes).toEqual(["1: 1 finding not in this scan, and left open: LINT-3."]);
});

test("a result whose record was deleted stays deleted, and is named", async () => {
  const first = await importing(scan(result(10), result(7, {}, "src/b.ts")));
  first.repository.write({ "findings/LINT/LINT-1.md": null });
  const { created, notes } = await first.again(scan(result(12), result(7, {}, "src/b.ts")), { update: true });
  expect([created, notes]).toEqual([[], [expect.stringContaining("LINT-1 was deleted")]]);
});

test("fingerprints follow results that swap places, and a scan reopens nothing", async () => {
  const marked = (line, hash) => result(line, { partialFingerprints: { hash } });
  const first = await importing(scan(marked(10, "a"), marked(20, "b")));
  const path = "findings/LINT/LINT-1.md";
  first.repository.write({
    [path]: first.repository.read(path).replace("status: open", "status: withdrawn\nresolution: Meant."),
  });
  expect(places(await first.again(scan(marked(10, "b"), marked(20, "a")), { update: true }))).toEqual([
    "LINT-1 withdrawn src/a.ts:20",
    "LINT-2 open src/a.ts:10",
  ]);
});

test.each([
  ['{"version": "2.1.0",\n"runs": [{', "2: This is not valid JSON"],
  ['{"version": "1.0.0", "runs": []}', "only version 2.1.0 is read"],
])("a log that can't be read says why", async (text, message) => {
  expect(await refusalOf({ "scan.sarif": text })).toContain(message);
});

test("a message that is a list of fields takes its title from the rule", async () => {
  const rules = [{ id: "CVE-1", shortDescription: { text: "zip: a long name overflows" } }];
  const results = [{ ruleId: "CVE-1", message: { text: "Package: zip\nVersion: \u001b[1m3\u001b[0m" } }];
  const log = JSON.stringify({ version: "2.1.0", runs: [{ tool: { driver: { name: "Deps", rules } }, results }] });
  const { title, body } = (await importing({ "a.sarif": log })).records["DEPS-1"];
  expect(title).toBe("zip: a long name overflows");
  expect(body).toContain("Version: 3");
});

test("a path in GitHub's checkout becomes relative, and any other absolute one is reported", async () => {
  const imported = await importing(
    scan(result(3, {}, "file:///home/runner/work/app/app/src/a.js"), result(4, {}, "file:///opt/app/b.js")),
  );
  expect(places(imported)).toEqual(["LINT-1 open src/a.js:3", "LINT-2 open /opt/app/b.js:4"]);
  expect(imported.notes).toEqual([expect.stringContaining("Paths such as /opt/app/b.js are absolute")]);
});

test("words in place of a fingerprint don't tie results in different files together", async () => {
  const unmarked = (uri) => result(1, { fingerprints: { id: "needs an account" } }, uri);
  const second = await (await importing(scan(unmarked("src/a.ts")))).again(scan(unmarked("src/b.ts")), {
    update: true,
  });
  expect(places(second)).toEqual(["LINT-1 open src/a.ts:1", "LINT-2 open src/b.ts:1"]);
});

const run = (fields, driver = {}) => ({
  "scan.sarif": JSON.stringify({
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "Lint", rules: RULES, ...driver } }, ...fields }],
  }),
});

test("a scan that crashed is no clean bill", async () => {
  const invocations = [{ executionSuccessful: false }];
  expect(await refusalOf(run({ invocations, results: [] }))).toContain("The scan by Lint did not finish cleanly");
  const first = await importing(scan(result(1), result(2, {}, "src/b.ts")));
  const { notes } = await first.again(run({ invocations, results: [result(1)] }), { update: true });
  expect(notes).toEqual([expect.stringContaining("Its results may be incomplete.")]);
});

test("a run's bases, shared messages and overridden levels are heeded", async () => {
  const artifactLocation = { uri: "a.ts", uriBaseId: "SRC" };
  const { records } = await importing(
    run(
      {
        originalUriBaseIds: { ROOT: { uri: "file:///opt/app/" }, SRC: { uri: "file:///opt/app/src/" } },
        invocations: [
          { ruleConfigurationOverrides: [{ descriptor: { index: 0 }, configuration: { level: "error" } }] },
        ],
        results: [
          result(1, {
            message: { id: "shared", arguments: ["it"] },
            locations: [{ physicalLocation: { artifactLocation, region: { startLine: 3 } } }],
          }),
        ],
      },
      { globalMessageStrings: { shared: { text: "Swallows {0}." } } },
    ),
  );
  expect(records["LINT-1"]).toMatchObject({
    title: "Swallows it",
    severity: "error",
    evidence: [{ text: "src/a.ts:3" }],
  });
});

const scanOf = (text, uri) => {
  const locations = [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: 4 } } }];
  const runs = [{ tool: { driver: { name: "lint" } }, results: [{ ruleId: "r", message: { text }, locations }] }];
  return { "a.sarif": JSON.stringify({ version: "2.1.0", runs }) };
};

test.each([
  ["GET /users/{{id}} leaks", "GET /users/{id} leaks"],
  ["Use {{0}} here", "Use {0} here"],
  ["Expected {a: {b: 1}}", "Expected {a: {b: 1}}"],
])("the message %j gives the title %j", async (text, title) => {
  expect((await importing(scanOf(text, "a.ts"))).records["LINT-1"].title).toBe(title);
});

test.each([
  "D:/a/shop/shop/src/a.ts",
  "d:\\a\\shop\\shop\\src\\a.ts",
  "file:///d%3A/a/shop/shop/src/a.ts",
  "file://D:/a/shop/shop/src/a.ts",
])("the drive in %s is a root like any other", async (uri) => {
  expect((await importing(scanOf("Unused", uri))).records["LINT-1"].evidence[0].text).toBe("src/a.ts:4");
});
