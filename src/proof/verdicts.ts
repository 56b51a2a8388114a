/** What a test run says about each finding. */
import type { Catalogue, Finding } from "../catalogue/model/model.ts";
import { indexRun, type TestRun } from "./match.ts";
import { type Role, roleOn, runtimesOf, type TestOutcome, testOutcomes, testsOf } from "./named-tests.ts";
import { type Outcome, outcomeOf, type TestResult } from "./results.ts";

/** Those that ask for action come first. */
export const VERDICTS = ["regressed", "maybe-fixed", "unproven", "not-run", "reproduced", "proven"] as const;

export type Verdict = (typeof VERDICTS)[number];

export interface Judgement {
  finding: Finding;
  verdict: Verdict;
  byRuntime: Map<string, Verdict>;
  tests: TestOutcome[];
}

export interface UnaccountedFailure {
  result: TestResult;
  /** Findings that name the test, though with their present status they don't explain its failure. */
  namedBy: string[];
}

export interface Proof {
  run: TestRun;
  /** For each open or fixed finding that names a test, in order of id. */
  judgements: Judgement[];
  unaccounted: UnaccountedFailure[];
}

export function judgeFindings(catalogue: Catalogue, results: readonly TestResult[]): Proof {
  const run = indexRun(catalogue.config, results);
  const tested = catalogue.findings.filter((finding) => testsOf(finding).length > 0);
  const judgements = tested.flatMap((finding) => judge(catalogue, finding, run) ?? []);

  const unaccounted = new Map(
    results.filter(({ outcome }) => outcome === "failed").map((result) => [result, new Set<string>()]),
  );
  for (const { tests } of judgements) {
    for (const result of tests.flatMap((each) => each.results)) unaccounted.delete(result);
  }
  for (const finding of tested) {
    for (const result of testsOf(finding).flatMap(({ test }) => run.named(test)))
      unaccounted.get(result)?.add(finding.id);
  }
  return { run, judgements, unaccounted: [...unaccounted].map(([result, ids]) => ({ result, namedBy: [...ids] })) };
}

function judge(catalogue: Catalogue, finding: Finding, run: TestRun): Judgement | undefined {
  const tests = testOutcomes(catalogue, finding, run);
  const runtimes = runtimesOf(catalogue, finding);
  const roles = runtimes.map((runtime) => roleOn(catalogue, finding, runtime));
  if (tests.length === 0 && !roles.some(Boolean)) return undefined;

  const byRuntime = new Map<string, Verdict>();
  for (const runtime of new Set([...runtimes, ...tests.map((each) => each.runtime)])) {
    const role = roleOn(catalogue, finding, runtime);
    const here = tests.filter((each) => each.runtime === runtime);
    if (runtime && role) byRuntime.set(runtime, verdictOf(role, here));
  }

  // A regression anywhere outweighs the rest. Short of that, a finding is not proven while any runtime is open.
  const asFixed = verdictOf("proves", tests);
  const isOpen = roles.includes("witnesses") || tests.some(({ role }) => role === "witnesses");
  const verdict = isOpen && asFixed !== "regressed" ? verdictOf("witnesses", tests) : asFixed;
  return { finding, verdict, byRuntime, tests };
}

function verdictOf(role: Role, tests: TestOutcome[]): Verdict {
  return verdictFor(role, outcomeOf(tests.filter((each) => each.role === role)));
}

export function verdictFor(role: Role, outcome: Outcome): Verdict {
  if (outcome === "failed") return role === "proves" ? "regressed" : "reproduced";
  if (outcome === "passed") return role === "proves" ? "proven" : "maybe-fixed";
  return role === "proves" ? "unproven" : "not-run";
}

/** The findings under each verdict that occurs. */
export function tallyOf(judgements: readonly Judgement[]): { verdict: Verdict; findings: Finding[] }[] {
  return VERDICTS.flatMap((verdict) => {
    const findings = judgements.filter((each) => each.verdict === verdict).map(({ finding }) => finding);
    return findings.length > 0 ? [{ verdict, findings }] : [];
  });
}

/** The entries that decided a verdict, each once, with the failure's message where there is one. */
export function reasonsOf({ verdict, tests }: Judgement): (TestOutcome & { message?: string })[] {
  const deciding = tests.filter(({ role, outcome }) => verdictFor(role, outcome) === verdict);
  return [...new Map(deciding.map((each) => [each.test, each])).values()].map((each) => ({
    ...each,
    message: each.results.find((result) => result.message)?.message,
  }));
}
