/** What an open finding's witnesses say about closing it. */
import { parseCell } from "../catalogue/model/cells.ts";
import type { Finding } from "../catalogue/model/model.ts";
import { isOpenWitness } from "./named-tests.ts";
import { failedTheRun } from "./results.ts";
import type { JudgedTest, Proof } from "./verdicts.ts";

export function witnessesByFinding(proof?: Proof): Map<Finding, JudgedTest[]> {
  return new Map(proof?.judgements.map(({ finding, tests }) => [finding, tests.filter(isOpenWitness)]));
}

/** A test with a plain name is about every runtime. */
export function witnessesOn(witnesses: readonly JudgedTest[], runtime?: string): JudgedTest[] {
  return witnesses.filter((each) => each.runtime === runtime || each.runtime === undefined || !parseCell(each.test));
}

/** A test in `expectedToFail` never counts: its report is the same whether the defect or only the mark is still there. */
export function refutesFix({ verdict, isExpectedToFail }: JudgedTest): boolean {
  return verdict === "reproduced" && !isExpectedToFail;
}

export function allPass(witnesses: readonly JudgedTest[]): boolean {
  return witnesses.length > 0 && witnesses.every(({ outcome }) => outcome === "passed");
}

/** Once the finding is fixed, it will guard the fix: the runner reports a pass, so any mark has been taken off. */
export function isProof({ outcome, isExpectedToFail, results }: JudgedTest): boolean {
  return isExpectedToFail ? outcome === "failed" && !results.some(failedTheRun) : outcome === "passed";
}

/** Each once, though a test is judged on each of its runtimes. */
export function namesOf(tests: readonly JudgedTest[]): string[] {
  return [...new Set(tests.map(({ test }) => test))];
}
