/** Finds a cell's tests by the team's own `testPattern`, such as `test_cell[{scenario}-{backend}]`. */
import type { Cell } from "../catalogue/model/cells.ts";
import type { CellMatcher } from "./match-cell.ts";
import type { TestResult } from "./results.ts";

const IN_A_NAME = String.raw`[\p{L}\p{N}_.\-]`;
/** Anywhere but between two characters of one name. */
const EDGE = `(?:(?<!${IN_A_NAME})|(?!${IN_A_NAME}))`;

export function patternMatcher(pattern: string, results: readonly TestResult[]): CellMatcher {
  const tests = results.map((result) => {
    const { suites, className, name } = result;
    const paths = [
      [...suites, name],
      [className, name],
      [...suites, className, name],
    ];
    const text = paths.map((path) => path.filter(Boolean).join(" > ")).join("\n");
    return { result, text: text.toLowerCase() };
  });
  const byScenario = new Map<string, typeof tests>();

  return (cell) => {
    const [start = ""] = cell.scenario.toLowerCase().split("*");
    const candidates = byScenario.get(start) ?? tests.filter(({ text }) => text.includes(start));
    byScenario.set(start, candidates);
    if (candidates.length === 0) return [];
    const expression = fillIn(pattern, cell);
    return candidates.filter(({ text }) => expression.test(text)).map(({ result }) => result);
  };
}

function fillIn(pattern: string, cell: Cell): RegExp {
  const pieces = [...pattern.matchAll(/([^{]*)\{(\w+)\}([^{]*$)?/g)].map(([, before = "", part, after = ""]) => {
    const value = cell[part as keyof Cell];
    const piece = literal(before, ".*") + literal(value ?? "*", `${IN_A_NAME}*`) + literal(after, ".*");
    // A part that the cell leaves out may be anything in the test's name, or missing there too.
    return value === undefined ? `(?:${piece})?` : piece;
  });
  return new RegExp(EDGE + pieces.join("") + EDGE, "u");
}

function literal(text: string, wildcard: string): string {
  return text
    .toLowerCase()
    .split(/\*+/)
    .map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, "\\$&"))
    .join(wildcard);
}
