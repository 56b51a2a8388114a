/** The matrix cut into pages, with a test run laid over it where there is one. */
import { type Cell, parseCell } from "../../catalogue/model/cells.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { buildMatrix, type Claim, judgeClaim, type Matrix } from "../../proof/matrix.ts";
import { type Outcome, outcomeOf, type TestResult } from "../../proof/results.ts";
import type { Proof, Verdict } from "../../proof/verdicts.ts";
import { slug } from "../addresses.ts";

const ROWS_ON_A_PAGE = 100;

export interface Conformance extends Matrix {
  /** None when no finding names a test. */
  pages: number;
  /** The page of each scenario. */
  pageOf: Map<string, number>;
}

export interface CellView {
  /** Only with a test run. */
  outcome?: Outcome;
  claims: (Claim & { verdict?: Verdict; parts: string[] })[];
}

export function gatherConformance(catalogue: Catalogue): Conformance {
  const matrix = buildMatrix(catalogue);
  return {
    ...matrix,
    pages: Math.ceil(Math.max(matrix.rows.size, matrix.named.size) / ROWS_ON_A_PAGE),
    pageOf: new Map([...matrix.rows.keys()].map((name, index) => [name, Math.floor(index / ROWS_ON_A_PAGE) + 1])),
  };
}

export function conformancePath(page: number): string {
  return page === 1 ? "conformance/" : `conformance/${page}/`;
}

export function scenarioAnchor(scenario: string): string {
  return `scenario-${slug(scenario)}`;
}

/** The path to a test's row, if it is a cell whose scenario has one. */
export function cellPath({ pageOf }: Conformance, test: string): string | undefined {
  const scenario = parseCell(test)?.scenario ?? "";
  const page = pageOf.get(scenario);
  return page ? `${conformancePath(page)}#${scenarioAnchor(scenario)}` : undefined;
}

export function conformancePage(matrix: Conformance, page: number, proof?: Proof) {
  const run = proof?.run;
  const onPage = <Row>(rows: Iterable<Row>): Row[] =>
    [...rows].slice((page - 1) * ROWS_ON_A_PAGE, page * ROWS_ON_A_PAGE);
  const view = (name: string, claims: Claim[], results?: TestResult[]): CellView => ({
    // An empty cell that never ran is only a combination that doesn't exist.
    outcome: results && results.length + claims.length > 0 ? outcomeOf(results) : undefined,
    claims: claims.map((claim) => ({
      ...claim,
      verdict: run && judgeClaim(claim, run, name),
      parts: [...new Set(claim.cells.map(partOf))].filter(Boolean),
    })),
  });

  const rows = onPage(matrix.rows);
  const backends = matrix.backends.filter(({ name }) => rows.some(([, row]) => row.has(name)));
  const runtimes = [...new Set(backends.map(({ runtime }) => runtime))];
  return {
    backends,
    groups: runtimes.map((runtime) => ({ runtime, span: backends.filter((each) => each.runtime === runtime).length })),
    rows: rows.map(([scenario, row]) => ({
      scenario,
      cells: backends.map(({ name }) => view(scenario, row.get(name) ?? [], run?.ofCell({ scenario, backend: name }))),
    })),
    named: onPage(matrix.named).map(([name, claims]) => ({ name, cell: view(name, claims, run?.named(name)) })),
  };
}

function partOf({ tier = "", assertion }: Cell): string {
  return assertion ? `${tier}#${assertion}` : tier;
}
