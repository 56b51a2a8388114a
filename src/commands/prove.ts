import { reopen } from "../authoring/close/reopen.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { today } from "../catalogue/history/today.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { judgeGate } from "../proof/gate.ts";
import { readReports } from "../proof/junit.ts";
import { judgeFindings } from "../proof/verdicts.ts";
import { defineCommand } from "./define.ts";
import { dryRun, flag, operand, texts } from "./inputs.ts";
import { describeUnchecked, proofJson, proofSummary, proofText } from "./output/proof.ts";

export default defineCommand({
  examples: ["junit.xml", "reports/ --apply"],
  input: {
    reports: operand("junit.xml", "JUnit reports: files, folders or globs", texts),
    apply: flag("reopen regressed findings, with the failure as evidence"),
    partial: flag("the reports hold only some of the tests, so a fix's test may be absent or skipped"),
    strict: flag("also fail on a fix that names no proof, and on an unaccounted failure"),
    dryRun,
  },

  async run({ reports, apply, dryRun, partial, strict }, context) {
    context.progress("Reading the test results…");
    const results = readReports(reports, context.warn);
    if (results.length === 0) context.warn("The reports hold no tests.");
    const judge = (catalogue: Catalogue) => {
      const proof = judgeFindings(catalogue, results);
      return { ...proof, ...judgeGate(proof, { partial, strict }) };
    };
    if (!apply) return judge(context.catalogue());
    return changeCatalogue(context.dir, { dryRun }, ({ catalogue }, save) => {
      const proof = judge(catalogue);
      const regressed = proof.judgements.filter(({ verdict }) => verdict === "regressed");
      save(regressed.flatMap((judgement) => reopen(catalogue, judgement, proof.run, today())));
      return proof;
    });
  },

  formats: {
    text: (proof) => proof.judgements.length + proof.unaccounted.length > 0 && `${proofText(proof)}\n`,
    json: (proof, { apply }) => proofJson(proof, apply ? proof.regressed : []),
  },
  notes(proof, { apply, dryRun, partial }, spell) {
    const regressed = proof.regressed.join(", ");
    const unclear = proof.unclear.join(", ");
    return [
      proofSummary(proof),
      regressed && apply && `${dryRun ? "Would reopen" : "Reopened"} ${regressed}.`,
      regressed && !apply && `Add ${spell("apply")} to reopen ${regressed}.`,
      unclear && `The report hides a failure that may be a regression of ${unclear}. Read the runner's own output.`,
      proof.unchecked.length > 0 && describeUnchecked(proof, partial, spell),
    ];
  },
  failed: ({ passed }) => !passed,
});
