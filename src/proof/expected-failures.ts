/** Most runners report an expected failure as a pass, and its passing as a failure. This undoes that. */
import type { MatchedTest } from "./named-tests.ts";
import type { TestResult } from "./results.ts";

/** Changes the results of one finding's tests in place, since the mark holds for every finding that names the test. */
export function applyExpectedFailures(tests: readonly MatchedTest[]): void {
  const proofs = tests.filter(({ role, state }) => role === "proves" && state === "fixed");
  // To name a test as proof of the fix is to say that its mark has been taken off.
  const unmarked = new Set(proofs.flatMap(({ results }) => results));
  for (const { results, state } of tests.filter(({ isExpectedToFail }) => isExpectedToFail)) {
    // Once a finding is closed the list may be out of date, so a failure is left as the runner reported it.
    for (const result of results)
      if (state === "open" || (result.outcome === "passed" && !unmarked.has(result))) reverse(result);
  }
}

function reverse(result: TestResult): void {
  if (result.isExpectedToFail || !["passed", "failed"].includes(result.outcome)) return;
  result.isExpectedToFail = true;
  if (result.outcome === "passed" || result.alsoPassed) {
    result.outcome = "failed";
    result.message = 'It is in "expectedToFail", so the pass that the runner reports is a failure.';
  } else {
    result.outcome = "passed";
    result.message = `It is in "expectedToFail", and the runner says: ${result.message || "failed"}`;
  }
}
