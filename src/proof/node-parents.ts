/**
 * `node --test` writes a test that has subtests as a `<testsuite>`, just as it writes a `describe`, and leaves out how
 * it ended. Its failure shows only in the totals that close the report, so this works back from those.
 */
import { failedTheRun, messageOf, outcomeOf, type TestResult, unnamedFailure } from "./results.ts";

/** `fail` and `cancelled` include tests that have subtests. A `describe` counts only under `suites`. */
export type NodeTotals = Partial<Record<"suites" | "fail" | "cancelled", number>>;

/** A `<testsuite>`, with all the tests below it. */
export interface Group extends Pick<TestResult, "suites" | "name"> {
  results: TestResult[];
  groupsInside: number;
}

/** A result for each group of a report from `node --test`, and none for another runner's. */
export function parentResults(report: string, all: Group[], tests: TestResult[], totals: NodeTotals): TestResult[] {
  const { suites: describes = 0, fail, cancelled = 0 } = totals;
  if (fail === undefined) return [];
  const groups = all.filter(({ name }) => name);
  const candidates = new Set(groups.filter(({ results }) => !results.some(failedTheRun)));

  // A parent fails along with its subtest. Any group with a failure may be a parent, and all but `describes` are.
  const withFailure = groups.length - candidates.size;
  const failedParents = fail + cancelled - tests.filter(failedTheRun).length;
  const fewestHidden = failedParents - withFailure;
  const mostHidden = failedParents - Math.max(0, withFailure - describes);

  const parents = groups.map((group): TestResult => {
    const { results, groupsInside, ...place } = group;
    const parent = { report, ...place, className: "test" };
    if (mostHidden <= 0 || !candidates.has(group)) {
      const outcome = outcomeOf(results) as TestResult["outcome"];
      return {
        ...parent,
        outcome: results.length > 0 ? outcome : "skipped",
        message: messageOf(results),
        isSummary: true,
      };
    }
    // If the other groups are too few to hold the hidden failures, one is here or below, and either way this failed.
    const elsewhere = candidates.size - 1 - groupsInside;
    if (fewestHidden > elsewhere)
      return { ...parent, outcome: "failed", message: "It failed while its subtests passed." };
    return {
      ...parent,
      outcome: "unclear",
      message: "By the report's totals, it may have failed while its subtests passed.",
    };
  });

  const unnamed = fewestHidden - parents.filter(failedTheRun).length;
  const message = "A test failed while its subtests passed. The runner's own output says which.";
  return unnamed > 0 ? [...parents, unnamedFailure(report, message)] : parents;
}
