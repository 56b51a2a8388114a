import { addTo } from "../catalogue/model/group.ts";

export interface TestResult {
  /** The file that it was read from. */
  report: string;
  /** Outermost first. */
  suites: string[];
  className: string;
  name: string;
  outcome: "passed" | "failed" | "skipped";
  /** Why it failed, in one line. */
  message?: string;
}

/** What became of a cell or a plain name, which may stand for several tests or for none. */
export type Outcome = TestResult["outcome"] | "absent";

/** A test that ran more than once failed if it ever failed, and is skipped only if no run took it up. */
export function mergeResults(results: readonly TestResult[]): TestResult[] {
  const weight = { skipped: 0, passed: 1, failed: 2 };
  const tests = new Map<string, TestResult>();
  for (const result of results) {
    const key = [...result.suites, result.className, result.name].join("\n");
    const earlier = tests.get(key);
    if (!earlier || weight[result.outcome] > weight[earlier.outcome]) tests.set(key, result);
  }
  return [...tests.values()];
}

/** Different tests pass together only if each passes: a skipped one may be an expected failure. */
export function outcomeOf(results: readonly { outcome: Outcome }[]): Outcome {
  const worstFirst = ["failed", "absent", "skipped", "passed"] as const;
  return worstFirst.find((worst) => results.some(({ outcome }) => outcome === worst)) ?? "absent";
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
