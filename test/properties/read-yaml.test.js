import fc from "fast-check";
import { expect, test } from "vitest";
import { readCarefully } from "../../src/base/yaml/read.ts";
import { readQuickly } from "../../src/base/yaml/read-quickly.ts";
import { anyText, lineEnd, SEEDED, typedGap, typedValue } from "../support/typed-yaml.js";

const document = (value) =>
  fc.tuple(fc.array(fc.tuple(typedGap, value), { minLength: 1, maxLength: 4 }), lineEnd).map(([fields, end]) =>
    fields
      .map(([gap, typed], index) => `${gap}key${index}:${typed}\n`)
      .join("")
      .replaceAll("\n", end),
  );

test("YAML as people type it is read quickly, and as the careful parser reads it", () => {
  fc.assert(
    fc.property(document(typedValue), (text) => {
      expect(readQuickly(text)).toEqual(readCarefully(text));
    }),
    SEEDED,
  );
});

test("whatever both parsers accept, they read the same", () => {
  const unquoted = fc.tuple(fc.constantFrom(" ", "\n  - ", "\n  ", " [", ' "'), anyText, fc.constantFrom("", "]", '"'));
  fc.assert(
    fc.property(document(unquoted.map((parts) => parts.join(""))), (text) => {
      const [quick, careful] = [readQuickly(text), readCarefully(text)];
      fc.pre(quick !== undefined && "data" in careful);
      expect(quick).toEqual(careful);
    }),
    SEEDED,
  );
});
