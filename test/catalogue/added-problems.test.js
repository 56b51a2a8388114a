import fc from "fast-check";
import { expect, test } from "vitest";
import { addedProblems } from "../../src/catalogue/rules/added-problems.ts";
import { checkCatalogue } from "../../src/catalogue/rules/check.ts";
import { withChanges } from "../../src/catalogue/write/write.ts";
import { assemble } from "../support/catalogue.js";
import { finding } from "../support/project.js";

const IDS = ["QU-1", "QU-2", "QU-3", "QU-4", "QU-5", "QU-6"];
const id = fc.constantFrom(...IDS, "QU-9");
const seldom = (value) => fc.option(value, { nil: undefined, freq: 2 });
const fields = fc.record({
  duplicateOf: seldom(id),
  blockedBy: seldom(fc.tuple(id)),
  related: seldom(fc.tuple(id)),
  aliases: fc.constantFrom(undefined, undefined, undefined, ["QU-9"], ["QU-2"]),
  status: fc.constantFrom("open", "withdrawn"),
});

test("a check of what a change reaches finds each new error that a check of everything does", () => {
  const errorsIn = (problems) => problems.filter(({ severity }) => severity === "error").map(({ message }) => message);
  const all = fc.tuple(...IDS.map(() => fields));
  fc.assert(
    fc.property(all, id, fc.option(fields), (records, changed, edit) => {
      const before = assemble(Object.fromEntries(IDS.map((each, at) => [`${each}.md`, finding(each, records[at])])));
      const after = withChanges(before.catalogue, [
        { path: `${changed}.md`, text: edit ? finding(changed, edit) : undefined },
      ]);
      const known = errorsIn(checkCatalogue(before)).map((message) => message.replace(/ Did you mean.*/, ""));
      const added = errorsIn(checkCatalogue(after)).filter(
        (message) => !known.includes(message.replace(/ Did you mean.*/, "")),
      );
      const found = errorsIn(addedProblems(before.catalogue, after, () => before.diagnostics));
      expect(found.length > 0).toBe(added.length > 0 || errorsIn(checkCatalogue(after)).length > known.length);
    }),
    { seed: 1, numRuns: 150 },
  );
});
