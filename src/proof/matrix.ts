/** Scenarios against backends, with the findings that each cell witnesses or proves. */
import { type Cell, fitsWildcard, parseCell } from "../catalogue/model/cells.ts";
import { compareIds } from "../catalogue/model/ids.ts";
import type { Catalogue, Finding, Runtime } from "../catalogue/model/model.ts";
import { runtimesOfBackend } from "../catalogue/model/runtimes.ts";
import { otherBackends, otherScenarios } from "./grid-names.ts";
import type { TestRun } from "./match.ts";
import { type Role, runtimesOf, stateOn, testsOf } from "./named-tests.ts";
import { outcomeOf } from "./results.ts";
import { type Proof, type Verdict, verdictFor } from "./verdicts.ts";
import { wildcardIndex } from "./wildcard-index.ts";

/** A wildcard that fits more names than this keeps a row or column of its own, and doesn't repeat in each. */
const MOST_EXPANDED = 50;

/** A finding's reference to one cell or plain name. */
export interface TestReference {
  finding: Finding;
  role: Role;
  /** False for the witness of a finding that has been closed, or the proof of one that is open. */
  isInForce: boolean;
  /** The tiers and assertions that it names. Empty for a plain name. */
  cells: Cell[];
}

export interface Matrix {
  /** By scenario, in order, and then by backend. */
  rows: Map<string, Map<string, TestReference[]>>;
  /** In the order of their runtimes. */
  backends: { name: string; runtime?: Runtime }[];
  /** Tests that are named plainly, and so have no place in the grid. */
  named: Map<string, TestReference[]>;
}

/**
 * The scenarios are those that findings name, and those that fail in a run. The backends are those that findings name,
 * those that catalogue.yaml lists, and those that a run covers.
 */
export function buildMatrix(catalogue: Catalogue, run?: TestRun): Matrix {
  const tests = catalogue.findings.flatMap((finding) =>
    testsOf(finding).map(({ test, role }) => ({ finding, test, role, cell: parseCell(test) })),
  );
  const namedCells = tests.flatMap(({ cell }) => cell ?? []);
  const namedScenarios = [...new Set(namedCells.map(({ scenario }) => scenario))];
  const listed = catalogue.runtimes.flatMap(({ backends }) => backends);
  const known = withoutWildcards([...namedCells.map(({ backend }) => backend), ...listed]);
  const failing = run ? otherScenarios(catalogue, run, namedScenarios, known) : [];
  const scenarios = [...namedScenarios, ...failing];
  const backends = [...known, ...(run ? otherBackends(catalogue, run, scenarios, known) : [])];
  const [expandScenario, expandBackend] = [expander(withoutWildcards(scenarios)), expander(backends)];
  const rows: Matrix["rows"] = new Map(failing.map((scenario) => [scenario, new Map()]));
  const named: Matrix["named"] = new Map();

  function add(within: Map<string, TestReference[]>, key: string, finding: Finding, role: Role, cell?: Cell): void {
    const references = within.get(key) ?? [];
    within.set(key, references);
    // Findings come in order, so an earlier reference from this one is at the end.
    const earlier = references.slice(-2).find((each) => each.finding === finding && each.role === role);
    const cells = cell ? [cell] : [];
    if (earlier) earlier.cells.push(...cells);
    else references.push({ finding, role, isInForce: isInForce(catalogue, finding, role, cell), cells });
  }

  for (const { finding, test, role, cell } of tests) {
    if (!cell) {
      add(named, test, finding, role);
      continue;
    }
    for (const scenario of expandScenario(cell.scenario)) {
      const row = rows.get(scenario) ?? new Map();
      rows.set(scenario, row);
      for (const backend of expandBackend(cell.backend))
        add(row, backend, finding, role, { ...cell, scenario, backend });
    }
  }
  const inRows = [...rows.values()].flatMap((row) => [...row.keys()]);
  return { rows: inOrder(rows), backends: orderColumns(catalogue, [...backends, ...inRows]), named: inOrder(named) };
}

/** What a run says about a reference, given the tests of its cells or its name. */
export function judgeReference(
  reference: TestReference,
  { run, judgements }: Proof,
  name: string,
): Verdict | undefined {
  const { finding, role, isInForce, cells } = reference;
  const tests = cells.length > 0 ? cells.map(run.ofCell) : [run.named(name)];
  const failed = tests.flat().filter(({ outcome }) => outcome === "failed");
  if (failed.length > 0) {
    const judged = judgements.find((each) => each.finding === finding)?.tests ?? [];
    const againstFix = judged.filter((test) => test.role === role && test.verdict === "regressed");
    if (againstFix.some(({ results }) => results.some((result) => failed.includes(result)))) return "regressed";
  }
  if (!isInForce) return undefined;
  const outcome = outcomeOf(tests.map((results) => ({ outcome: outcomeOf(results) })));
  return verdictFor(role === "proves" ? "fixed" : "open", outcome);
}

function withoutWildcards(names: string[]): string[] {
  return [...new Set(names)].filter((name) => !name.includes("*"));
}

/** Expands a wildcard to the names that fit it. */
function expander(names: string[]): (name: string) => string[] {
  const mayFit = wildcardIndex(names, (name) => name);
  return (name) => {
    const fitting = name.includes("*") ? mayFit(name).filter((each) => fitsWildcard(name, each)) : [];
    return fitting.length > 0 && fitting.length <= MOST_EXPANDED ? fitting : [name];
  };
}

function isInForce(catalogue: Catalogue, finding: Finding, role: Role, cell?: Cell): boolean {
  const owners = cell ? runtimesOfBackend(catalogue.runtimes, cell.backend).map(({ name }) => name) : [];
  const runtimes = owners.length > 0 ? owners : runtimesOf(catalogue, finding);
  return runtimes.some((runtime) => stateOn(catalogue, finding, runtime) === (role === "proves" ? "fixed" : "open"));
}

function orderColumns({ runtimes }: Catalogue, names: string[]): Matrix["backends"] {
  const columns = [...new Set(names)].sort(compareIds).map((name) => {
    const owners = runtimesOfBackend(runtimes, name);
    return { name, runtime: owners.length === 1 ? owners[0] : undefined };
  });
  return [...runtimes, undefined].flatMap((runtime) => columns.filter((column) => column.runtime === runtime));
}

function inOrder<Value>(map: Map<string, Value>): Map<string, Value> {
  return new Map([...map].sort(([a], [b]) => compareIds(a, b)));
}
