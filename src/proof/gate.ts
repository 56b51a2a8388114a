/** Whether a pipeline may go on after a test run. */
import type { JudgedTest, Judgement, Proof } from "./verdicts.ts";

export interface GateOptions {
  /** Also fails for a fix that names no proof, and for a failure that no finding accounts for. */
  strict?: boolean;
  /** The reports hold only some of the tests, so a fix's test may be absent or skipped. */
  partial?: boolean;
}

/** The lists hold ids. */
export interface Gate {
  regressed: string[];
  /** Fixes with a test that may have failed, though the report doesn't say so. */
  unclear: string[];
  /** Fixes with a test that is absent, skipped or flaky. */
  unchecked: string[];
  passed: boolean;
}

export function judgeGate({ run, judgements, unaccounted }: Proof, { strict, partial }: GateOptions = {}): Gate {
  const idsOf = (some: Judgement[]): string[] => some.map(({ finding }) => finding.id);
  const others = judgements.filter(({ verdict }) => verdict !== "regressed");
  const withFixTest = (isWanted: (test: JudgedTest) => boolean): string[] =>
    idsOf(others.filter(({ tests }) => tests.some((test) => test.verdict === "unproven" && isWanted(test))));
  // A failure that nothing explains, such as a file that doesn't load, may be why a test did not run.
  const mayBeLeftOut = partial && unaccounted.length === 0;

  const regressed = idsOf(judgements.filter(({ verdict }) => verdict === "regressed"));
  const unclear = withFixTest(({ outcome }) => outcome === "unclear");
  const unchecked = withFixTest(({ outcome }) => outcome === "flaky" || (outcome !== "unclear" && !mayBeLeftOut));
  const hasGaps = unaccounted.length > 0 || judgements.some(hasUnprovenFix);
  const hasFailed = regressed.length + unclear.length + unchecked.length > 0 || (strict && hasGaps);
  return { regressed, unclear, unchecked, passed: !hasFailed && run.results.length > 0 };
}

/** A finding that is still open elsewhere has another verdict, so the tests of one runtime's fix are asked too. */
function hasUnprovenFix({ verdict, tests }: Judgement): boolean {
  return verdict === "unproven" || tests.some((test) => test.verdict === "unproven");
}
