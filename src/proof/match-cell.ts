/** The default way to find a cell's tests: each of its parts is a whole name in a test's suite, class or name. */
import { type Cell, fitsWildcard } from "../catalogue/model/cells.ts";
import { indexResults, type TestResult } from "./results.ts";
import { wildcardIndex } from "./wildcard-index.ts";

export type CellMatcher = (cell: Cell) => TestResult[];

/** Hyphens, underscores and inner dots hold a name together, so that `cf-do` is not `cf-do-d1`. */
const NAME = /[\p{L}\p{N}_*-]+(?:\.[\p{L}\p{N}_*-]+)*/gu;
export const TEST_FILE_ENDING = /\.(?:test|spec)\.\w+$/;

export function wholeNameMatcher(results: readonly TestResult[]): CellMatcher {
  const index = indexResults(results, (result) => namesOf(result).flat());
  const mayFit = wildcardIndex([...index.keys()], (name) => name);
  const known = new Map<string, Set<TestResult>>();

  function holding(part: string): Set<TestResult> {
    const found = known.get(part) ?? new Set(search(namesIn(part)));
    known.set(part, found);
    return found;
  }

  /** A part such as `auth/log in` is several names, which must follow each other. */
  function search(wanted: string[]): TestResult[] {
    if (wanted.length > 1) {
      const candidates = intersection(wanted.map(holding));
      return candidates.filter((result) => namesOf(result).some((run) => holdsInOrder(run, wanted)));
    }
    const [name = ""] = wanted;
    const keys = name.includes("*") ? mayFit(name).filter((key) => fitsWildcard(name, key)) : [name];
    return keys.flatMap((key) => index.get(key) ?? []);
  }

  return ({ scenario, backend, tier, assertion }) => {
    const place = tier ? [backend, tier] : [backend];
    // An assertion is named on its own, or as `scenario.assertion`.
    const spellings = assertion ? [[scenario, assertion], [`${scenario}.${assertion}`]] : [[scenario]];
    return [...new Set(spellings.flatMap((parts) => intersection([...parts, ...place].map(holding))))];
  };
}

export function namesIn(text: string): string[] {
  return text.toLowerCase().match(NAME) ?? [];
}

function namesOf({ suites, className, name }: TestResult): string[][] {
  const places = [...suites, className].map((place) => namesIn(place.replace(TEST_FILE_ENDING, "")));
  // The dots of a class such as `com.acme.RetryTest` lead up to a name, and are not part of it.
  const segments = className.includes(" ") ? [] : (places.at(-1)?.at(-1)?.split(".").slice(1).slice(-3) ?? []);
  const unqualified = segments.map((_, from) => [segments.slice(from).join(".")]);
  return [...places, ...unqualified, namesIn(name)];
}

function holdsInOrder(run: string[], wanted: string[]): boolean {
  return run.some((_, from) => wanted.every((each, offset) => fitsWildcard(each, run[from + offset] ?? "")));
}

function intersection(sets: Set<TestResult>[]): TestResult[] {
  const [smallest = [], ...others] = sets.toSorted((a, b) => a.size - b.size);
  return [...smallest].filter((result) => others.every((set) => set.has(result)));
}
