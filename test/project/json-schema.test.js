import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import fastGlob from "fast-glob";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { finding, ROOT } from "../support/project.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const ajv = new Ajv({ strict: false, validateFormats: false });
const SCHEMAS = Object.fromEntries(
  ["finding", "decision", "catalogue"].map((name) => [
    name,
    ajv.compile(JSON.parse(read(`schema/${name}.schema.json`))),
  ]),
);
const frontmatter = (text) => parse(text.split(/^---$/m)[1]);

test("an editor that uses the JSON Schemas accepts the shipped catalogue", () => {
  const refused = fastGlob.sync("findings/*/*.md", { cwd: ROOT }).filter((path) => {
    const fields = frontmatter(read(path));
    return !SCHEMAS[fields.type ?? "finding"](fields);
  });
  expect(refused).toEqual([]);
  expect(SCHEMAS.catalogue(parse(read("findings/catalogue.yaml")))).toBe(true);
});

test.each([
  [{ tags: "one", runtimes: "all", evidence: [{ contrast: "a/b.ts:1" }] }, true],
  [{ title: undefined }, false],
  [{ severty: "S1" }, false],
  [{ evidence: [{ kind: "rumour", text: "x" }] }, false],
])("for a finding with %j, it answers %s", (fields, isValid) => {
  expect(SCHEMAS.finding(frontmatter(finding("QU-1", fields)))).toBe(isValid);
});
