import type { Config } from "../../schema/config.ts";
import { parseCell } from "../catalogue/model/cells.ts";
import { type CellMatcher, wholeNameMatcher } from "./match-cell.ts";
import { nameMatcher } from "./match-name.ts";
import { patternMatcher } from "./match-pattern.ts";
import type { TestResult } from "./results.ts";

/** The tests of a run, ready to be asked about. */
export interface TestRun {
  results: readonly TestResult[];
  ofCell: CellMatcher;
  /** The tests that an entry of `witnessedBy`, `expectedToFail` or `provenBy` stands for. */
  named: (test: string) => TestResult[];
}

export function indexRun({ testPattern }: Config, results: readonly TestResult[]): TestRun {
  // The index is large, and many catalogues name no cell.
  let matcher: CellMatcher | undefined;
  const ofCell: CellMatcher = (cell) => {
    matcher ??= testPattern ? patternMatcher(testPattern, results) : wholeNameMatcher(results);
    return matcher(cell);
  };
  const ofName = nameMatcher(results);
  const known = new Map<string, TestResult[]>();

  function search(test: string): TestResult[] {
    const cell = parseCell(test);
    if (!cell) return ofName(test);
    const found = ofCell(cell);
    // A plain name can look like a cell: `splits a | b`.
    return found.length > 0 || test.includes("*") ? found : ofName(test);
  }

  function named(test: string): TestResult[] {
    const found = known.get(test) ?? search(test);
    known.set(test, found);
    return found;
  }

  return { results, ofCell, named };
}
