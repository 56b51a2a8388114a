import { addTo } from "../catalogue/model/group.ts";

export interface TestResult {
  /** The file that it was read from. */
  report: string;
  /** Outermost first. */
  suites: string[];
  className: string;
  name: string;
  /** `flaky` passed after a retry. `unclear` may have failed: the report hints at it, and doesn't say. */
  outcome: "passed" | "failed" | "skipped" | "flaky" | "unclear";
  /** Why it has that outcome, in one line. */
  message?: string;
  /** It is marked as an expected failure. `outcome` is what the test did, whatever the runner made of that. */
  isExpectedToFail?: boolean;
  /** It failed in one report and passed in another. */
  alsoPassed?: boolean;
  /** It only sums up its subtests, which are results too. */
  isSummary?: boolean;
}

/** What became of a cell or a plain name, which may stand for several tests or for none. */
export type Outcome = TestResult["outcome"] | "absent";

/** A test that ran more than once failed if it ever failed, and is skipped only if no run took it up. */
export function mergeResults(results: readonly TestResult[]): TestResult[] {
  const weight = { skipped: 0, passed: 1, flaky: 2, unclear: 3, failed: 4 };
  const tests = new Map<string, TestResult>();
  for (const result of results) {
    const key = [...result.suites, result.className, result.name].join("\n");
    const earlier = tests.get(key);
    if (!earlier || weight[result.outcome] > weight[earlier.outcome]) tests.set(key, result);
    // For an expected failure the runner's words are reversed, so it matters that they disagreed.
    const outcomes = [earlier?.outcome, result.outcome];
    if (earlier?.alsoPassed || (outcomes.includes("passed") && outcomes.includes("failed")))
      tests.set(key, { ...(tests.get(key) as TestResult), alsoPassed: true });
  }
  return [...tests.values()];
}

/** Different tests pass together only if each passes. */
export function outcomeOf(results: readonly { outcome: Outcome }[]): Outcome {
  const worstFirst = ["failed", "unclear", "flaky", "absent", "skipped", "passed"] as const;
  return worstFirst.find((worst) => results.some(({ outcome }) => outcome === worst)) ?? "absent";
}

/** The message that explains the outcome of several tests. */
export function messageOf(results: readonly TestResult[]): string | undefined {
  const worst = outcomeOf(results);
  return results.find(({ outcome, message }) => outcome === worst && message)?.message;
}

/** Whether the runner counted it as a failure, as it does when an expected failure passes. */
export function failedTheRun({ outcome, isExpectedToFail, isSummary }: TestResult): boolean {
  return !isSummary && outcome === (isExpectedToFail ? "passed" : "failed");
}

/** Stands for a failure that a report counts and doesn't name, so that it is listed as unaccounted for. */
export function unnamedFailure(report: string, message: string): TestResult {
  return { report, suites: [], className: "", name: "(unnamed)", outcome: "failed", message };
}

export function countTests(results: readonly TestResult[]): number {
  return results.filter(({ isSummary }) => !isSummary).length;
}

/** A test's name for people, which also works as a plain name in `witnessedBy`. */
export function fullName({ suites, className, name }: TestResult): string {
  // Node's runner puts every test in the class "test", and says where it belongs by nesting suites.
  const place = className && className !== "test" ? [className] : suites;
  return [...new Set([...place, name])].filter(Boolean).join(" > ");
}

/** A lookup from each key that a test has, to all the tests with that key. */
export function indexResults(
  results: readonly TestResult[],
  keysOf: (result: TestResult) => string[],
): Map<string, TestResult[]> {
  const index = new Map<string, TestResult[]>();
  for (const result of results) {
    for (const key of new Set(keysOf(result))) addTo(index, key, result);
  }
  return index;
}
