import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutSuggestion } from "../../schema/wording.ts";
import { isError } from "../../src/base/text/diagnostic.ts";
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
  const errorsIn = (problems) =>
    problems
      .filter(isError)
      .map(({ message }) => withoutSuggestion(message))
      .sort();
  const all = fc.tuple(...IDS.map(() => fields));
  fc.assert(
    fc.property(all, id, fc.option(fields), (records, changed, edit) => {
      const files = Object.fromEntries(IDS.map((each, at) => [`${each}.md`, finding(each, records[at])]));
      const before = withChanges(assemble(files).catalogue, []);
      const after = withChanges(before.catalogue, [
        { path: `${changed}.md`, text: edit ? finding(changed, edit) : undefined },
      ]);
      const added = errorsIn(checkCatalogue(after));
      for (const old of errorsIn(checkCatalogue(before))) if (added.includes(old)) added.splice(added.indexOf(old), 1);
      expect(errorsIn(addedProblems(before.catalogue, after, () => before.diagnostics))).toEqual(added);
    }),
    { seed: 1, numRuns: 150 },
  );
});
