/** The matrix cut into pages, with a test run laid over it where there is one. */
import { parseCell } from "../../catalogue/model/cells.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { buildMatrix, judgeReference, type Matrix, type TestReference } from "../../proof/matrix.ts";
import { type Outcome, outcomeOf, type TestResult } from "../../proof/results.ts";
import type { Proof, Verdict } from "../../proof/verdicts.ts";
import { slug } from "../addresses.ts";
import { pagePath } from "../table/paging.ts";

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
  references: (TestReference & { verdict?: Verdict })[];
}

export function gatherConformance(catalogue: Catalogue, proof?: Proof): Conformance {
  const matrix = buildMatrix(catalogue, proof?.run);
  return {
    ...matrix,
    pages: Math.ceil(Math.max(matrix.rows.size, matrix.named.size) / ROWS_ON_A_PAGE),
    pageOf: new Map([...matrix.rows.keys()].map((name, index) => [name, Math.floor(index / ROWS_ON_A_PAGE) + 1])),
  };
}

export function scenarioAnchor(scenario: string): string {
  return `scenario-${slug(scenario)}`;
}

/** The path to a test's row, if it is a cell whose scenario has one. */
export function cellPath({ pageOf }: Conformance, test: string): string | undefined {
  const scenario = parseCell(test)?.scenario ?? "";
  const page = pageOf.get(scenario);
  return page ? `${pagePath("conformance/", page)}#${scenarioAnchor(scenario)}` : undefined;
}

export function conformancePage(matrix: Conformance, page: number, proof?: Proof) {
  const run = proof?.run;
  const onPage = <Row>(rows: Iterable<Row>): Row[] =>
    [...rows].slice((page - 1) * ROWS_ON_A_PAGE, page * ROWS_ON_A_PAGE);
  const view = (name: string, references: TestReference[], results?: TestResult[]): CellView => ({
    // An empty cell that never ran is only a combination that doesn't exist.
    outcome: results && results.length + references.length > 0 ? outcomeOf(results) : undefined,
    references: references.map((each) => ({ ...each, verdict: proof && judgeReference(each, proof, name) })),
  });
  const resultsOf = (scenario: string, backend: string) => run?.ofCell({ scenario, backend });

  const rows = onPage(matrix.rows);
  const backends = matrix.backends.filter(({ name, runtime }) => {
    const hasRun = (scenario: string) => !name.includes("*") && resultsOf(scenario, name)?.length;
    const isListed = runtime?.backends.includes(name) && !name.includes("*");
    return isListed || rows.some(([scenario, row]) => row.has(name) || hasRun(scenario));
  });
  const messagesIn = (scenario: string): { message: string; backends: string[] }[] => {
    const all = backends.flatMap(({ name }) => messagesOf(resultsOf(scenario, name)).map((text) => ({ name, text })));
    const byText = groupBy(all, ({ text }) => text);
    return [...byText].map(([message, own]) => ({ message, backends: own.map(({ name }) => name) }));
  };
  return {
    backends,
    rows: rows.map(([scenario, row]) => ({
      scenario,
      cells: backends.map(({ name }) => view(scenario, row.get(name) ?? [], resultsOf(scenario, name))),
      messages: messagesIn(scenario),
    })),
    named: onPage(matrix.named).map(([name, references]) => ({
      name,
      cell: view(name, references, run?.named(name)),
      messages: messagesOf(run?.named(name)),
    })),
  };
}

/** Why these tests failed, or may have, with each message once. */
export function messagesOf(results: readonly TestResult[] = []): string[] {
  return [...new Set(results.flatMap(({ message, isSummary }) => (message && !isSummary ? message : [])))];
}
