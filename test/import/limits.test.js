import { existsSync, truncateSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { splitRow } from "../../src/import/formats/markdown/pipes.ts";
import { importing, refusalOf, table } from "../support/importing.js";
import { project } from "../support/project.js";

const BRACKETS = "[".repeat(50_000) + "]".repeat(50_000);
const QUOTES = "> ".repeat(100_000);
const decisionWith = (body) => JSON.stringify({ decisions: [{ id: "D-1", title: "A", status: "accepted", body }] });

test.each([
  ["cell.md", 3, table("ID | Finding", `Q-1 | ${BRACKETS}`)],
  ["prose.md", 1, `${QUOTES}a\n\n${table("ID | Title", "Q-1 | One")}`],
  ["cell.csv", 2, `ID,Title,Description\nQ-1,One,${BRACKETS}\n`],
  ["value.json", 2, `{"findings":\n[{"id": "Q-1", "extra": {"a": ${BRACKETS}}}]}`],
  ["body.json", 1, decisionWith(QUOTES)],
  ["scan.sarif", 1, `{"version": "2.1.0", "runs": ${BRACKETS}}`],
  ["0001-a.md", 5, `# A\n\n## Decision\n\n${QUOTES}a\n`],
])("deep nesting in %s is refused at line %i", async (name, line, text) => {
  const { status, stderr } = await project({ [name]: text }).run("import", name);
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`^${name}:${line}:.*nests more than 200 levels`, "s"));
});

test("a file that is too large, or has too many filled rows, is refused", async () => {
  const repository = project({ "big.md": "" });
  truncateSync(repository.path("big.md"), 100_000_000);
  expect((await repository.run("import", "big.md")).stderr).toMatch(/^big\.md:1:1.*is 100 MB, and the limit is 50 MB/s);
  expect(await refusalOf({ "a.csv": `ID,Title\n${"Q-1,One\n".repeat(20_001)}` })).toContain("more than 20,000 rows");
  expect(await refusalOf({ "a.md": "Words.\n".repeat(200_001) })).toContain("more than 200,000 lines");
  expect((await importing({ "a.csv": `ID,Title\nQ-1,One\n${",\n".repeat(1_000_000)}` })).created).toEqual(["Q-1"]);
});

const BULK = "Some words. ".repeat(100_000);
const exportWith = (config) => JSON.stringify({ ...JSON.parse(decisionWith("")), files: { "catalogue.yaml": config } });

test.each([
  ["a large record", "a.csv", `ID,Title,Description\nQ-1,One,${BULK}\n`, /^a\.csv:2:.*The record Q-1 can't.*1 MB/s],
  ["a large introduction", "a.md", `${BULK}\n\n${table("ID | Title", "Q-1 | One")}`, /^a\.md:1:.*README\.md.*1 MB/s],
  ["large settings", "a.json", exportWith(`version: 1\n# ${BULK}\n`), /^a\.json:1:.*catalogue\.yaml can't.*1 MB/s],
  ["faulty settings", "a.json", exportWith("titel: A\n"), /^a\.json:1:.*catalogue\.yaml can't.*mean "title"/s],
])("the refusal of %s points at the source, not at a file that was never written", async (_, name, text, message) => {
  const repository = project({ [name]: text });
  const { status, stderr } = await repository.run("import", name);
  expect(status).toBe(1);
  expect(stderr).toMatch(message);
  expect(existsSync(repository.path("findings"))).toBe(false);
});

test("brackets that JSON strings leave open are not nesting", async () => {
  const decisions = Array.from({ length: 30 }, (_, n) => ({
    id: `D-${n}`,
    title: '"{{{{{{{{{{\\',
    status: "accepted",
  }));
  expect((await importing({ "a.json": JSON.stringify({ decisions }) })).created).toHaveLength(30);
});

test("emphasis nested past any use stays text", async () => {
  const title = `${"*".repeat(20_000)}deep${"*".repeat(20_000)}`;
  expect(
    (await importing({ "a.md": table("ID | Title | Description", `Q-1 | ${title} | a`) })).records["Q-1"].title,
  ).toMatch(/^\*+deep\*+$/);
});

test("splitting a row loses no character, and finds no fewer cells than it must", () => {
  const pieces = ["|", " | ", "||", "\\|", "\\", "`", "``", "(", ")", "[", "]", " ", "a", "語", "🙂"];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: "max" }).map((parts) => parts.join(""));
  const holds = (inner, width) => {
    const row = `| ${inner} |`;
    const cells = splitRow(row, width);
    expect(`|${cells.join("|")}|`).toBe(row);
    expect(cells.length).toBeGreaterThanOrEqual(Math.min(width, splitRow(row).length));
  };
  fc.assert(fc.property(text, fc.integer({ min: 1, max: 8 }), holds), { seed: 20260105, numRuns: 2000 });
});
