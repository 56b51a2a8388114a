import fc from "fast-check";
import { expect, test } from "vitest";
import { defaultConfig } from "../../src/catalogue/load/parse-config.ts";
import { recordParser } from "../../src/catalogue/load/parse-record.ts";
import { knownFields } from "../../src/history/known-fields.ts";

const CHOICES = [
  ["", "", "# A comment\n", "type: decision\n"],
  ["id: QU-01\n"],
  ["title: One\n", "title: >\n  Two\n  lines\n", "title: &t Three\n", "title: &t Four\n"],
  ["severity: S1\nverification: verified\n", "severity: s2\r\nverification: verified\r\n", ""],
  ["status: open\n", "status: accepted\n"],
  ["", "owner: a\n", "owner:\n", "owner: *t\n", '"owner": b\n', "owner: a\nowner: a\n"],
  ["", "evidence:\n- a.ts:1\n\n# Why\n- b.ts:2\n", "evidence: [\n  a.ts:1\n]\n", "evidence:\n  - note: x\n"],
];

test("recalled fields are what the parser gives, and nothing that it refuses is recalled", () => {
  const parse = recordParser(defaultConfig());
  const known = knownFields();
  const seen = new Set();
  let recalledAnew = 0;
  const agrees = fc.property(fc.tuple(...CHOICES.map((choices) => fc.constantFrom(...choices))), (entries) => {
    const yaml = entries.join("");
    const { record, diagnostics } = parse({ path: "QU-01.md", file: "QU-01.md", text: `---\n${yaml}---\n` });
    const recalled = known.recall(yaml);
    if (recalled) expect([recalled, diagnostics]).toEqual([record?.fields, []]);
    if (recalled && !seen.has(yaml)) recalledAnew++;
    if (diagnostics.length === 0) known.learn(yaml, record.fields);
    seen.add(yaml);
  });
  fc.assert(agrees, { seed: 1, numRuns: 2000 });
  expect(recalledAnew).toBeGreaterThan(30);
});
