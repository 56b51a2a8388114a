import fc from "fast-check";
import { expect, test } from "vitest";
import { parseEdit } from "../../src/authoring/edit/parse-edit.ts";
import { planSet } from "../../src/authoring/edit/set.ts";
import { assemble } from "../support/catalogue.js";
import { anyText, byteOrderMark, lineEnd, SEEDED, typedGap, typedValue } from "../support/typed-yaml.js";

const HEAD = "---\nid: QU-1\ntitle: Slow\nseverity: S2\nverification: verified\nstatus: open\n";

test("set keeps all other bytes, comments and line ends included", () => {
  const extras = (name) =>
    fc.array(typedValue, { maxLength: 2 }).map((values) => {
      const lines = values.map((value, index) => `\n${name}${index}:${value}`).join("");
      return lines.replaceAll("\n", "\n  ");
    });
  const old = fc.constantFrom(" core", ' "core"', " 'core'", " >-\n  core", "", " !257", " #12");
  const parts = [byteOrderMark, lineEnd, typedGap, extras("a"), old, fc.constantFrom("", " # who"), typedGap, anyText];
  const property = fc.property(...parts, (mark, end, above, extra, oldOwner, comment, below, owner) => {
    fc.pre(owner === owner.trim() && !(comment && oldOwner.includes("\n")));
    const head = `${mark}${HEAD}extra:${extra}\n${above}owner:`.replaceAll("\n", end);
    const tail = `${comment}\n${below}tags: [ a,b ]\n---\n\nowner: core  \n\n\n`.replaceAll("\n", end);
    const before = head + oldOwner.replaceAll("\n", end) + tail;
    const loaded = assemble({ "QU-1.md": before });
    const after = planSet(loaded, ["QU-1"], [parseEdit(`owner=${owner}`)]).files[0]?.text ?? before;

    expect([after.slice(0, head.length), after.slice(-tail.length)]).toEqual([head, tail]);
    expect(after.replaceAll(end, "")).not.toMatch(/[\r\n]/);
    const fieldsOf = ({ catalogue }) => catalogue.records[0].fields;
    expect(fieldsOf(assemble({ "QU-1.md": after }))).toEqual({ ...fieldsOf(loaded), owner });
  });
  fc.assert(property, { ...SEEDED, numRuns: SEEDED.numRuns / 2 });
});
