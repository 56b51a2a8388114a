/** What a test run says about each finding. */
import { addTo } from "../catalogue/model/group.ts";
import type { Catalogue, Finding } from "../catalogue/model/model.ts";
import { applyExpectedFailures } from "./expected-failures.ts";
import { indexRun, type TestRun } from "./match.ts";
import {
  isOpenWitness,
  type MatchedTest,
  matchTests,
  runtimesOf,
  type State,
  stateOn,
  testsOf,
} from "./named-tests.ts";
import { failedTheRun, messageOf, type Outcome, outcomeOf, type TestResult } from "./results.ts";

/** Those that ask for action come first. */
export const VERDICTS = ["regressed", "maybe-fixed", "unproven", "not-run", "reproduced", "proven"] as const;

export type Verdict = (typeof VERDICTS)[number];

export interface JudgedTest extends MatchedTest {
  outcome: Outcome;
  message?: string;
  verdict: Verdict;
}

export interface Judgement {
  finding: Finding;
  verdict: Verdict;
  byRuntime: Map<string, Verdict>;
  /** Those that count, given the finding's status. */
  tests: JudgedTest[];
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

export function judgeFindings(catalogue: Catalogue, reported: readonly TestResult[]): Proof {
  const copies = reported.map((result) => ({ ...result }));
  const run = indexRun(catalogue.config, copies);
  const tested = catalogue.findings
    .filter((finding) => testsOf(finding).length > 0)
    .map((finding) => ({ finding, tests: matchTests(catalogue, finding, run) }));
  for (const { tests } of tested) applyExpectedFailures(tests);
  const knownFailures = openWitnesses(tested.flatMap(({ tests }) => tests));
  const judgements = tested.flatMap(
    ({ finding, tests }) => judge(catalogue, finding, testsThatCount(tests, knownFailures)) ?? [],
  );
  return { run, judgements, unaccounted: unaccountedIn(catalogue, run, judgements) };
}

function openWitnesses(tests: MatchedTest[]): Set<TestResult> {
  return new Set(tests.filter(isOpenWitness).flatMap(({ results }) => results));
}

/** Witnesses count where a finding is open, and proofs where all or part of it is fixed. A witness also guards a fix. */
function testsThatCount(tests: MatchedTest[], knownFailures: Set<TestResult>): JudgedTest[] {
  const ownFailures = openWitnesses(tests);
  const proofs = tests.filter(({ role }) => role === "proves");

  return tests.flatMap((test) => {
    const { role, state, runtime } = test;
    if (state === "dismissed") return [];
    if (state === "open") return role === "witnesses" ? judgeTest(test) : judgePartialFix(test, tests, ownFailures);
    if (role === "proves") return judgeTest(test);

    // It may fail for a defect that is still open: this one on another runtime, or, if the fix has its own proof, any.
    const proofsHere = proofs.filter((proof) => proof.runtime === runtime);
    const excused = proofsHere.length > 0 ? knownFailures : ownFailures;
    const results = test.results.filter((result) => !excused.has(result) && speaksAgainstFix(test, result));
    if (proofsHere.some((proof) => proof.test === test.test)) return [];
    if (results.length > 0) return judgeTest({ ...test, results });
    const hasNotRun = ["absent", "skipped"].includes(outcomeOf(test.results));
    return hasNotRun && proofsHere.length === 0 ? judgeTest(test) : [];
  });
}

/** An open finding's proof guards the part that is fixed, unless it is a witness again or proves another runtime's fix. */
function judgePartialFix(proof: MatchedTest, tests: MatchedTest[], witnessed: Set<TestResult>): JudgedTest[] {
  const hasOtherUse = tests.some(
    ({ test, role, state }) => test === proof.test && state === (role === "witnesses" ? "open" : "fixed"),
  );
  const results = proof.results.filter((result) => !witnessed.has(result));
  if (hasOtherUse || (results.length === 0 && proof.results.length > 0)) return [];
  return [judgeTest({ ...proof, state: "fixed", results })];
}

function speaksAgainstFix({ isExpectedToFail }: MatchedTest, result: TestResult): boolean {
  // The runner reports an expected failure as failed once its defect is fixed.
  if (isExpectedToFail && failedTheRun(result)) return false;
  return ["failed", "flaky", "unclear"].includes(result.outcome);
}

function judgeTest(test: MatchedTest): JudgedTest {
  const outcome = outcomeOf(test.results);
  return { ...test, outcome, message: messageOf(test.results), verdict: verdictFor(test.state, outcome) };
}

function judge(catalogue: Catalogue, finding: Finding, tests: JudgedTest[]): Judgement | undefined {
  const byRuntime = new Map<string, Verdict>();
  const states = new Set<State>();
  for (const runtime of new Set([...runtimesOf(catalogue, finding), ...tests.map((test) => test.runtime)])) {
    const state = stateOn(catalogue, finding, runtime);
    if (state === "dismissed") continue;
    states.add(state);
    const own = tests.filter((test) => test.runtime === runtime);
    if (runtime) byRuntime.set(runtime, overallVerdict(own, state === "open"));
  }
  if (states.size === 0) return undefined;
  return { finding, verdict: overallVerdict(tests, states.has("open")), byRuntime, tests };
}

/** A regression outweighs the rest. Short of that, nothing is proven while a part of it is open. */
function overallVerdict(tests: JudgedTest[], isOpen: boolean): Verdict {
  const verdictWhere = (state: State): Verdict =>
    verdictFor(state, outcomeOf(tests.filter((test) => test.state === state)));
  const asFixed = verdictWhere("fixed");
  return isOpen && asFixed !== "regressed" ? verdictWhere("open") : asFixed;
}

export function verdictFor(state: State, outcome: Outcome): Verdict {
  if (outcome === "passed") return state === "fixed" ? "proven" : "maybe-fixed";
  if (state === "fixed") return outcome === "failed" ? "regressed" : "unproven";
  return outcome === "failed" || outcome === "flaky" ? "reproduced" : "not-run";
}

function unaccountedIn(catalogue: Catalogue, run: TestRun, judgements: Judgement[]): UnaccountedFailure[] {
  const accounted = new Set(judgements.flatMap(({ tests }) => tests.flatMap(({ results }) => results)));
  const failures = new Set(run.results.filter((result) => failedTheRun(result) && !accounted.has(result)));
  const namedBy = new Map<TestResult, string[]>();
  for (const finding of catalogue.findings) {
    const results = new Set(testsOf(finding).flatMap(({ test }) => run.named(test)));
    for (const result of results) if (failures.has(result)) addTo(namedBy, result, finding.id);
  }
  return [...failures].map((result) => ({ result, namedBy: namedBy.get(result) ?? [] }));
}

/** The judgements under each verdict that occurs. */
export function tallyOf(all: readonly Judgement[]): { verdict: Verdict; judgements: Judgement[] }[] {
  return VERDICTS.flatMap((verdict) => {
    const judgements = all.filter((each) => each.verdict === verdict);
    return judgements.length > 0 ? [{ verdict, judgements }] : [];
  });
}

/** The tests that decided a verdict, each once. */
export function reasonsOf({ verdict, tests }: Judgement): JudgedTest[] {
  const deciding = tests.filter((test) => test.verdict === verdict);
  return [...new Map(deciding.map((each) => [each.test, each])).values()];
}
