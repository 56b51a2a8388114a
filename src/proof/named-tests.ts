/** The tests that a finding names, and their results on each runtime. */
import { parseCell } from "../catalogue/model/cells.ts";
import { addTo } from "../catalogue/model/group.ts";
import type { Catalogue, Finding } from "../catalogue/model/model.ts";
import { backendsOf, runtimeNames, runtimesOfBackend } from "../catalogue/model/runtimes.ts";
import { effectiveFields, isFixed, isOpen } from "../catalogue/model/status.ts";
import type { TestRun } from "./match.ts";
import type { TestResult } from "./results.ts";

export type Role = "witnesses" | "proves";

/** One entry of `witnessedBy`, `expectedToFail` or `provenBy`. */
export interface NamedTest {
  test: string;
  role: Role;
  isExpectedToFail: boolean;
  /** Absent where it is about the whole finding. */
  runtime?: string;
}

/** `dismissed` is closed with no fix, such as withdrawn. */
export type State = "open" | "fixed" | "dismissed";

export interface MatchedTest extends NamedTest {
  /** That of the finding, on this runtime. */
  state: State;
  results: TestResult[];
}

export function isOpenWitness({ role, state }: MatchedTest): boolean {
  return role === "witnesses" && state === "open";
}

export function stateOn({ config }: Catalogue, finding: Finding, runtime?: string): State {
  const { status } = effectiveFields(finding, runtime);
  if (isFixed(config, status)) return "fixed";
  return isOpen(config, status) ? "open" : "dismissed";
}

/** The runtimes that a finding is about, with `undefined` for shared code. */
export function runtimesOf(catalogue: Catalogue, finding: Finding): (string | undefined)[] {
  const listed = runtimeNames(finding, catalogue.runtimes);
  return [...new Set([...(listed.length > 0 ? listed : [undefined]), ...Object.keys(finding.byRuntime)])];
}

/** Every test that a finding names, whatever its status. */
export function testsOf(finding: Finding): NamedTest[] {
  const entries = (fields: Partial<Finding>, runtime?: string): NamedTest[] =>
    (["witnessedBy", "expectedToFail", "provenBy"] as const).flatMap((field) => {
      const role = field === "provenBy" ? "proves" : "witnesses";
      const isExpectedToFail = field === "expectedToFail";
      return [...new Set(fields[field])].map((test) => ({ test, role, runtime, isExpectedToFail }));
    });
  return [...entries(finding), ...Object.entries(finding.byRuntime).flatMap(([runtime, own]) => entries(own, runtime))];
}

/** The results of each named test, once for each runtime that it is about. */
export function matchTests(catalogue: Catalogue, finding: Finding, run: TestRun): MatchedTest[] {
  const matched: MatchedTest[] = [];
  for (const named of testsOf(finding)) {
    const byRuntime = resultsByRuntime(catalogue, finding, run, named.test);
    // A runtime's own test counts there whatever its backend, unless a wildcard gave the results to others.
    const ranElsewhere = parseCell(named.test)?.backend.includes("*") && byRuntime.size > 0;
    for (const runtime of named.runtime ? [named.runtime] : byRuntime.keys()) {
      if (!named.runtime && isOverridden(finding, named, runtime)) continue;
      const results = byRuntime.get(runtime) ?? (ranElsewhere ? [] : run.named(named.test));
      matched.push({ ...named, runtime, state: stateOn(catalogue, finding, runtime), results });
    }
  }
  return matched;
}

function isOverridden({ byRuntime }: Finding, { role, isExpectedToFail }: NamedTest, runtime = ""): boolean {
  const { provenBy, expectedToFail } = byRuntime[runtime] ?? {};
  return role === "proves" ? provenBy !== undefined : isExpectedToFail && expectedToFail !== undefined;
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
