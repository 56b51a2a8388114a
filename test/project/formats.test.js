// Each folder in test/fixtures is a catalogue as some release stored it, with its export. None is ever edited.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { EVIDENCE_KINDS } from "../../schema/evidence.ts";
import { jsonSchemas } from "../../schema/json-schema.ts";
import { loadCatalogue } from "../../src/catalogue/load/load.ts";
import { project, ROOT } from "../support/project.js";

const FIXTURES = join(ROOT, "test/fixtures");
const dirOf = (name) => join(FIXTURES, name, "findings");

describe.each(readdirSync(FIXTURES))("a catalogue stored as %s", (name) => {
  const stored = JSON.parse(readFileSync(join(FIXTURES, name, "export.json"), "utf8"));

  test("opens whole", async () => {
    expect(await project().json("export", "--dir", dirOf(name))).toMatchObject(stored);
  });
});

test("the fixtures use every key and every kind of evidence, so a new one needs a new fixture", () => {
  const keysOf = (schema) =>
    typeof schema === "object" && schema
      ? [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(keysOf)]
      : [];
  const files = readdirSync(FIXTURES).flatMap((name) => loadCatalogue(dirOf(name)).catalogue.files);
  const filesOfType = {
    catalogue: (file) => file.path === "catalogue.yaml",
    decision: (file) => file.text.includes("type: decision"),
    finding: (file) => file.text.includes("severity: "),
  };
  const unused = Object.entries(filesOfType).flatMap(([type, isOfType]) => {
    const text = files
      .filter(isOfType)
      .map((file) => file.text)
      .join("\n");
    const schema = jsonSchemas()[`${type}.schema.json`];
    const keys = type === "decision" ? Object.keys(schema.properties) : keysOf(schema);
    const kinds = type === "finding" ? EVIDENCE_KINDS.filter((kind) => kind !== "source") : [];
    return [...keys, ...kinds].filter((key) => !new RegExp(`\\b${key}:|kind: ${key}`).test(text));
  });
  expect(unused).toEqual([]);
});
