/** The tests that a finding names, and their results on each runtime. */
import { parseCell } from "../catalogue/model/cells.ts";
import { addTo } from "../catalogue/model/group.ts";
import type { Catalogue, Finding } from "../catalogue/model/model.ts";
import { backendsOf, runtimeNames, runtimesOfBackend } from "../catalogue/model/runtimes.ts";
import { isFixed, isOpen, standingOf } from "../catalogue/model/status.ts";
import type { TestRun } from "./match.ts";
import { type Outcome, outcomeOf, type TestResult } from "./results.ts";

export type Role = "witnesses" | "proves";

/** One entry of `witnessedBy` or `provenBy`. */
export interface NamedTest {
  test: string;
  role: Role;
  /** Absent where it is about the whole finding. */
  runtime?: string;
}

export interface TestOutcome extends NamedTest {
  outcome: Outcome;
  results: TestResult[];
}

/** Witnesses count where a finding is open, proofs where it is fixed, and neither where it is withdrawn. */
export function roleOn({ config }: Catalogue, finding: Finding, runtime?: string): Role | undefined {
  const { status } = standingOf(finding, runtime);
  if (isFixed(config, status)) return "proves";
  return isOpen(config, status) ? "witnesses" : undefined;
}

/** The runtimes that a finding is about, with `undefined` for shared code. */
export function runtimesOf(catalogue: Catalogue, finding: Finding): (string | undefined)[] {
  const listed = runtimeNames(finding, catalogue.runtimes);
  return [...new Set([...(listed.length > 0 ? listed : [undefined]), ...Object.keys(finding.byRuntime)])];
}

/** Every test that a finding names, whatever its status. */
export function testsOf({ witnessedBy, provenBy, byRuntime }: Finding): NamedTest[] {
  const entries = (role: Role, tests: string[] = [], runtime?: string): NamedTest[] =>
    [...new Set(tests)].map((test) => ({ test, role, runtime }));
  return [
    ...entries("witnesses", witnessedBy),
    ...entries("proves", provenBy),
    ...Object.entries(byRuntime).flatMap(([runtime, own]) => entries("proves", own.provenBy, runtime)),
  ];
}

/** The outcome of each named test, on each runtime where it counts. */
export function testOutcomes(catalogue: Catalogue, finding: Finding, run: TestRun): TestOutcome[] {
  const outcomes: TestOutcome[] = [];
  for (const { test, role, runtime: namedOn } of testsOf(finding)) {
    const byRuntime = resultsByRuntime(catalogue, finding, run, test);
    // A runtime's own test counts there whatever its backend, unless a wildcard gave the results to others.
    const ranElsewhere = parseCell(test)?.backend.includes("*") && byRuntime.size > 0;
    for (const runtime of namedOn ? [namedOn] : byRuntime.keys()) {
      const isOverridden = !namedOn && role === "proves" && finding.byRuntime[runtime ?? ""]?.provenBy;
      if (isOverridden || roleOn(catalogue, finding, runtime) !== role) continue;
      const results = byRuntime.get(runtime) ?? (ranElsewhere ? [] : run.named(test));
      outcomes.push({ test, role, runtime, outcome: outcomeOf(results), results });
    }
  }
  return outcomes;
}

/** A test that names no known backend counts on all the finding's runtimes. */
function resultsByRuntime(catalogue: Catalogue, finding: Finding, run: TestRun, test: string) {
  const results = run.named(test);
  const allOn = (runtimes: (string | undefined)[]) => new Map(runtimes.map((runtime) => [runtime, results]));
  const cell = parseCell(test);
  const affected = runtimesOf(catalogue, finding);
  const owners = cell ? runtimesOfBackend(catalogue.runtimes, cell.backend) : [];
  if (!cell || owners.length === 0) return allOn(affected);
  if (owners.length === 1 || !cell.backend.includes("*")) return allOn(owners.map(({ name }) => name));
  if (results.length === 0) return allOn(affected);

  // The wildcard spans runtimes, so each result goes to the one whose backend it ran on.
  const byRuntime = new Map(affected.map((runtime) => [runtime, [] as TestResult[]]));
  const testsOn = owners.map(
    (owner) => new Set(backendsOf(owner).flatMap((backend) => run.ofCell({ ...cell, backend }))),
  );
  for (const result of results) {
    const ranOn = owners.filter((_, index) => testsOn[index]?.has(result)).map(({ name }) => name);
    for (const runtime of ranOn.length > 0 ? ranOn : affected) addTo(byRuntime, runtime, result);
  }
  return new Map([...byRuntime].filter(([, found]) => found.length > 0));
}
