/** Finds a cell's tests by the team's own `testPattern`, such as `test_cell[{scenario}-{backend}]`. */
import type { Cell } from "../catalogue/model/cells.ts";
import type { CellMatcher } from "./match-cell.ts";
import type { TestResult } from "./results.ts";
import { wildcardIndex } from "./wildcard-index.ts";

const IN_A_NAME = String.raw`[\p{L}\p{N}_.\-]`;
/** Anywhere but between two characters of one name. */
const EDGE = `(?:(?<!${IN_A_NAME})|(?!${IN_A_NAME}))`;

export function patternMatcher(pattern: string, results: readonly TestResult[]): CellMatcher {
  const mayFit = wildcardIndex(results, searchableText);

  return (cell) => {
    const candidates = mayFit(`${cell.scenario}*${cell.backend}`.toLowerCase());
    if (candidates.length === 0) return [];
    const expression = fillIn(pattern, cell);
    return candidates.filter((result) => expression.test(searchableText(result)));
  };
}

/** What stands in the place of `{part}` in a test's name, if that fits the pattern with what is `known`. */
export function partInPattern(
  pattern: string,
  known: Partial<Cell>,
  part: "scenario" | "backend",
  result: TestResult,
): string | undefined {
  return fillIn(pattern, { scenario: "*", backend: "*", ...known }, part).exec(searchableText(result))?.[1];
}

/** Each way to write the test's path, a line for each. */
function searchableText({ suites, className, name }: TestResult): string {
  const paths = [
    [...suites, name],
    [className, name],
    [...suites, className, name],
  ];
  const lines = new Set(paths.map((path) => path.filter(Boolean).join(" > ")));
  return [...lines].join("\n").toLowerCase();
}

function fillIn(pattern: string, cell: Cell, captured?: keyof Cell): RegExp {
  const pieces = [...pattern.matchAll(/([^{]*)\{(\w+)\}([^{]*$)?/g)].map(([, before = "", part, after = ""]) => {
    const value = cell[part as keyof Cell];
    const name = literal(value ?? "*", `${IN_A_NAME}*`);
    const piece = literal(before, ".*") + (part === captured ? `(${name})` : name) + literal(after, ".*");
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
