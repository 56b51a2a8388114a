import { posix } from "node:path";
import { describe, expect, test } from "vitest";
import { RULES } from "../../src/catalogue/rules/all.ts";
import { assemble } from "../support/catalogue.js";
import { finding } from "../support/project.js";

function check(example, config) {
  const records = Object.entries(example).map(([path, fields]) => [path, finding(posix.parse(path).name, fields)]);
  return assemble({ ...Object.fromEntries(records), ...(config && { "catalogue.yaml": config }) }).diagnostics;
}

describe.each(RULES)("$name", ({ name, level, bad, good }) => {
  test("reports its bad example, and no other rule does", () => {
    expect(new Set(check(bad).map(({ severity, rule }) => `${severity} ${rule}`))).toEqual(
      new Set([`${level} ${name}`]),
    );
  });

  test("accepts its good example", () => {
    expect(check(good)).toEqual([]);
  });

  test("takes its level from catalogue.yaml", () => {
    const other = level === "error" ? "warning" : "error";
    expect(check(bad, `rules: {${name}: ${other}}`)[0].severity).toBe(other);
    expect(check(bad, `rules: {${name}: off}`)).toEqual([]);
  });
});
