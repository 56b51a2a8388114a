/** Which of a finding's tests count on which runtime, given how the finding stands there. */
import { parseCell } from "../catalogue/model/cells.ts";
import type { Catalogue, Finding } from "../catalogue/model/model.ts";
import { backendsOf, runtimeNames, runtimesOfBackend } from "../catalogue/model/runtimes.ts";
import { isFixed, isOpen, standingOf } from "../catalogue/model/status.ts";
import type { TestRun } from "./match.ts";
import { type Outcome, outcomeOf, type TestResult } from "./results.ts";

export type Role = "witnesses" | "proves";

/** One entry of `witnessedBy` or `provenBy`, and how it fared on one runtime. */
export interface Trial {
  test: string;
  role: Role;
  /** Absent for shared code. */
  runtime?: string;
  outcome: Outcome;
  results: TestResult[];
}

/** Witnesses count where a finding is open, proofs where it is fixed, and neither where it is withdrawn. */
export function roleOn({ config }: Catalogue, finding: Finding, runtime?: string): Role | undefined {
  const { status } = standingOf(finding, runtime);
  if (isFixed(config, status)) return "proves";
  return isOpen(config, status) ? "witnesses" : undefined;
}

/** The runtimes that a finding is about. Shared code has one place to stand, with no name. */
export function scopesOf(catalogue: Catalogue, finding: Finding): (string | undefined)[] {
  const listed = runtimeNames(finding, catalogue.runtimes);
  return [...new Set([...(listed.length > 0 ? listed : [undefined]), ...Object.keys(finding.byRuntime)])];
}

export function trialsOf(catalogue: Catalogue, finding: Finding, run: TestRun): Trial[] {
  const trials: Trial[] = [];
  const add = (test: string, role: Role, runtime: string | undefined, results: TestResult[]): void => {
    if (roleOn(catalogue, finding, runtime) === role)
      trials.push({ test, role, runtime, outcome: outcomeOf(results), results });
  };

  for (const test of new Set(finding.witnessedBy)) {
    for (const [runtime, results] of spread(catalogue, finding, run, test)) add(test, "witnesses", runtime, results);
  }
  for (const test of new Set(finding.provenBy)) {
    for (const [runtime, results] of spread(catalogue, finding, run, test)) {
      if (!runtime || !finding.byRuntime[runtime]?.provenBy) add(test, "proves", runtime, results);
    }
  }
  for (const [runtime, { provenBy }] of Object.entries(finding.byRuntime)) {
    for (const test of new Set(provenBy)) {
      const here = new Map(spread(catalogue, finding, run, test));
      const isWildcard = parseCell(test)?.backend.includes("*") && here.size > 0;
      add(test, "proves", runtime, here.get(runtime) ?? (isWildcard ? [] : run.named(test)));
    }
  }
  return trials;
}

/** A test's results by runtime. One that names no known backend speaks for all the finding's runtimes. */
function spread(
  catalogue: Catalogue,
  finding: Finding,
  run: TestRun,
  test: string,
): [runtime: string | undefined, results: TestResult[]][] {
  const results = run.named(test);
  const cell = parseCell(test);
  const scopes = scopesOf(catalogue, finding);
  const owners = cell ? runtimesOfBackend(catalogue.runtimes, cell.backend) : [];
  if (!cell || owners.length === 0) return scopes.map((scope) => [scope, results]);
  if (owners.length === 1 || !cell.backend.includes("*")) return owners.map(({ name }) => [name, results]);

  // The wildcard spans runtimes, so each result goes to the one whose backend it ran on.
  const ranOn = new Map(
    owners.map((owner) => [
      owner.name,
      new Set(backendsOf(owner).flatMap((backend) => run.ofCell({ ...cell, backend }))),
    ]),
  );
  const isUnplaced = (result: TestResult): boolean => ![...ranOn.values()].some((tests) => tests.has(result));
  const shares = [...new Set([...scopes, ...ranOn.keys()])].map((runtime): [typeof runtime, TestResult[]] => [
    runtime,
    results.filter(
      (result) => ranOn.get(runtime ?? "")?.has(result) || (scopes.includes(runtime) && isUnplaced(result)),
    ),
  ]);
  return shares.filter(([runtime, share]) => (results.length > 0 ? share.length > 0 : scopes.includes(runtime)));
}

/** Every test that a finding names, whatever its status. */
export function testsOf({ witnessedBy, provenBy, byRuntime }: Finding): { test: string; role: Role }[] {
  const proofs = [...provenBy, ...Object.values(byRuntime).flatMap((standing) => standing.provenBy ?? [])];
  return [
    ...[...new Set(witnessedBy)].map((test) => ({ test, role: "witnesses" as const })),
    ...[...new Set(proofs)].map((test) => ({ test, role: "proves" as const })),
  ];
}
