/** Scenarios against backends, with the findings that each cell witnesses or proves. */
import { type Cell, fitsWildcard, parseCell } from "../catalogue/model/cells.ts";
import { compareIds } from "../catalogue/model/ids.ts";
import type { Catalogue, Finding, Runtime } from "../catalogue/model/model.ts";
import { runtimesOfBackend } from "../catalogue/model/runtimes.ts";
import type { TestRun } from "./match.ts";
import { type Role, roleOn, runtimesOf, testsOf } from "./named-tests.ts";
import { outcomeOf } from "./results.ts";
import { type Verdict, verdictFor } from "./verdicts.ts";

/** A wildcard that fits more names than this keeps a row or column of its own, and doesn't repeat in each. */
const MOST_EXPANDED = 50;

/** What one finding says about one cell or plain name. */
export interface Claim {
  finding: Finding;
  role: Role;
  /** False for the witness of a finding that has been closed, or the proof of one that is open. */
  isInForce: boolean;
  /** The tiers and assertions that it names. Empty for a plain name. */
  cells: Cell[];
}

export interface Matrix {
  /** By scenario, in order, and then by backend. */
  rows: Map<string, Map<string, Claim[]>>;
  /** In the order of their runtimes. */
  backends: { name: string; runtime?: Runtime }[];
  /** Tests that are named plainly, and so have no place in the grid. */
  named: Map<string, Claim[]>;
}

export function buildMatrix(catalogue: Catalogue): Matrix {
  const tests = catalogue.findings.flatMap((finding) =>
    testsOf(finding).map(({ test, role }) => ({ finding, test, role, cell: parseCell(test) })),
  );
  const scenarios = expander(tests.flatMap(({ cell }) => cell?.scenario ?? []));
  const backends = expander(tests.flatMap(({ cell }) => cell?.backend ?? []));
  const rows: Matrix["rows"] = new Map();
  const named: Matrix["named"] = new Map();

  function claim(within: Map<string, Claim[]>, key: string, finding: Finding, role: Role, cell?: Cell): void {
    const claims = within.get(key) ?? [];
    within.set(key, claims);
    // Findings come in order, so an earlier claim of this one is at the end.
    const earlier = claims.slice(-2).find((each) => each.finding === finding && each.role === role);
    const cells = cell ? [cell] : [];
    if (earlier) earlier.cells.push(...cells);
    else claims.push({ finding, role, isInForce: isInForce(catalogue, finding, role, cell), cells });
  }

  for (const { finding, test, role, cell } of tests) {
    if (!cell) {
      claim(named, test, finding, role);
      continue;
    }
    for (const scenario of scenarios(cell.scenario)) {
      const row = rows.get(scenario) ?? new Map();
      rows.set(scenario, row);
      for (const backend of backends(cell.backend)) claim(row, backend, finding, role, { ...cell, scenario, backend });
    }
  }
  return { rows: inOrder(rows), backends: columnsOf(catalogue, rows), named: inOrder(named) };
}

/** What a run says about a claim, given the tests of its cells or its name. */
export function judgeClaim(claim: Claim, run: TestRun, name: string): Verdict | undefined {
  if (!claim.isInForce) return undefined;
  const tests = claim.cells.length > 0 ? claim.cells.map(run.ofCell) : [run.named(name)];
  return verdictFor(claim.role, outcomeOf(tests.map((results) => ({ outcome: outcomeOf(results) }))));
}

/** Expands a wildcard to the names that the catalogue uses elsewhere. */
function expander(used: string[]): (name: string) => string[] {
  const plain = [...new Set(used)].filter((name) => !name.includes("*"));
  return (name) => {
    const fitting = name.includes("*") ? plain.filter((each) => fitsWildcard(name, each)) : [];
    return fitting.length > 0 && fitting.length <= MOST_EXPANDED ? fitting : [name];
  };
}

function isInForce(catalogue: Catalogue, finding: Finding, role: Role, cell?: Cell): boolean {
  const owners = cell ? runtimesOfBackend(catalogue.runtimes, cell.backend).map(({ name }) => name) : [];
  const runtimes = owners.length > 0 ? owners : runtimesOf(catalogue, finding);
  return runtimes.some((runtime) => roleOn(catalogue, finding, runtime) === role);
}

function columnsOf({ runtimes }: Catalogue, rows: Matrix["rows"]): Matrix["backends"] {
  const names = new Set([...rows.values()].flatMap((row) => [...row.keys()]));
  const columns = [...names].sort(compareIds).map((name) => {
    const owners = runtimesOfBackend(runtimes, name);
    return { name, runtime: owners.length === 1 ? owners[0] : undefined };
  });
  return [...runtimes, undefined].flatMap((runtime) => columns.filter((column) => column.runtime === runtime));
}

function inOrder<Value>(map: Map<string, Value>): Map<string, Value> {
  return new Map([...map].sort(([a], [b]) => compareIds(a, b)));
}
