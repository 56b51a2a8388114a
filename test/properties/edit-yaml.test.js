import fc from "fast-check";
import matter from "gray-matter";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { editYaml } from "../../src/base/yaml/edit.ts";
import { formatYaml } from "../../src/base/yaml/format.ts";
import { readYaml } from "../../src/base/yaml/read.ts";
import {
  anyText,
  anyValue,
  byteOrderMark,
  lineEnd,
  SEEDED,
  typedGap,
  typedList,
  typedValue,
} from "../support/typed-yaml.js";

/** Text after `|` or `>` ends in a line end, which a record's reader drops. */
const withoutLineEnd = (_key, value) => (typeof value === "string" ? value.replace(/\n$/, "") : value);
const read = (text) => JSON.parse(JSON.stringify(readYaml(text).data), withoutLineEnd);
const edit = (text, path, value) => editYaml(text, [{ path, value }]);

describe("for any text and value", () => {
  const fields = (name) =>
    fc
      .array(fc.tuple(typedGap, typedValue), { maxLength: 3 })
      .map((all) => all.map(([gap, value], index) => `${gap}${name}${index}:${value}\n`).join(""));
  const around = fc
    .tuple(byteOrderMark, fields("above"), typedGap, typedGap, fields("below"), lineEnd)
    .map(([mark, above, gapAbove, gapBelow, below, end]) => {
      const ended = (text) => text.replaceAll("\n", end);
      const [head, tail] = [ended(`${mark}id: QU-1\n${above}${gapAbove}`), ended(gapBelow + below)];
      return { head, tail, end, holding: (value) => `${head}${ended(`target:${value}\n`)}${tail}` };
    });

  function expectOnlyTargetChanged(result, { head, tail, end, holding }, value) {
    expect(read(result)).toEqual({ ...read(holding("")), target: value });
    expect(result.slice(0, head.length)).toBe(head);
    expect(result.slice(result.length - tail.length)).toBe(tail);
    expect(result.replaceAll(end, "")).not.toMatch(/[\r\n]/);
  }

  test("setting a field changes no byte outside it", () => {
    const property = fc.property(around, typedValue, anyValue, (text, typed, value) => {
      expectOnlyTargetChanged(edit(text.holding(typed), ["target"], value), text, value);
    });
    fc.assert(property, SEEDED);
  });

  test("removing a field takes its lines and no others", () => {
    const property = fc.property(around, typedValue, ({ head, tail, holding }, typed) => {
      expect(edit(holding(typed), ["target"], undefined)).toBe(head + tail);
    });
    fc.assert(property, SEEDED);
  });

  test("adding a field and removing it gives the same bytes back", () => {
    const property = fc.property(around, typedValue, anyValue, ({ holding }, typed, value) => {
      expect(edit(edit(holding(typed), ["added"], value), ["added"], undefined)).toBe(holding(typed));
    });
    fc.assert(property, SEEDED);
  });

  test("any mix of removals, changes and additions at any depth reads back as asked", () => {
    const mutate = (data, generate) => {
      if (typeof data !== "object" || data === null) return generate(fc.nat, 3) ? data : generate(() => anyValue);
      const added = () => (generate(fc.nat, 3) ? [] : [[generate(() => anyText), generate(() => anyValue)]]);
      const kept = Object.entries(data).filter(() => generate(fc.nat, 2));
      const entries = [...added(), ...kept.flatMap(([key, value]) => [[key, mutate(value, generate)], ...added()])];
      return Array.isArray(data) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
    };
    const property = fc.property(around, fc.oneof(typedList, typedValue), fc.gen(), (text, typed, generate) => {
      const value = mutate(read(text.holding(typed)).target, generate);
      expectOnlyTargetChanged(edit(text.holding(typed), ["target"], value), text, value);
    });
    fc.assert(property, SEEDED);
  });

  test("a list that gains an item keeps every comment", () => {
    const comments = (text) => text.match(/# [a-z ]+/g);
    const property = fc.property(typedList, fc.nat(3), (typed, at) => {
      const text = `target:${typed}\n`;
      expect(comments(edit(text, ["target"], read(text).target.toSpliced(at, 0, "new")))).toEqual(comments(text));
    });
    fc.assert(property, SEEDED);
  });

  test("what we write reads back the same in YAML 1.1, YAML 1.2 and gray-matter", () => {
    const property = fc.property(anyValue, (value) => {
      for (const text of [
        formatYaml({ a: [value] }),
        edit("a: [old]\n", ["a"], [value]),
        edit('a: ["old"]\n', ["a"], [value]),
      ]) {
        const readings = [
          read(text),
          parse(text),
          parse(text, { version: "1.1" }),
          matter(`---\n${text}---\n`, {}).data,
        ];
        for (const reading of readings) expect(reading).toEqual({ a: [value] });
      }
    });
    fc.assert(property, SEEDED);
  });
});
