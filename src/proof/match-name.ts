/** Finds the tests that a plain name stands for. */
import { fitsWildcard } from "../catalogue/model/cells.ts";
import { fullName, indexResults, type TestResult } from "./results.ts";
import { wildcardIndex } from "./wildcard-index.ts";

/** What different runners put between a class and a test's name. */
const JOINERS = [" > ", ".", "::", "#", " ", "/"];

export function nameMatcher(results: readonly TestResult[]): (name: string) => TestResult[] {
  const byName = indexResults(results, (result) => [result.name || fullName(result), ...shorterNames(result.name)]);
  const mayFit = wildcardIndex(results, fullName);
  const byTitle = indexResults(results, ({ name }) => name.split(" > ").slice(1).slice(-1));

  /** Cuts the name at each joiner, and looks for a test named as the end in a class or suite named as the start. */
  function qualified(typed: string): TestResult[] {
    return JOINERS.flatMap((joiner) => {
      const pieces = typed.split(joiner);
      return pieces.flatMap((_, cut) => {
        const place = pieces.slice(0, cut).join(joiner);
        const named = byName.get(pieces.slice(cut).join(joiner)) ?? [];
        return named.filter((result) => cut === 0 || isIn(result, place));
      });
    });
  }

  return (name) => {
    const typed = name.replace(/\s+/g, " ");
    const asTyped = qualified(typed);
    // Gradle writes a method as `name()`, and Maven as `name`.
    const exact = [...new Set(asTyped.length > 0 ? asTyped : qualified(typed.replace(/\(\)$/, "")))];
    if (exact.length > 0) return exact;
    if (typed.includes("*"))
      return mayFit(typed).filter(
        (result) => fitsWildcard(typed, result.name) || fitsWildcard(typed, fullName(result)),
      );
    // Where a title recurs in several groups, it names them all, so that a new namesake can't hide a failure.
    return byTitle.get(typed) ?? [];
  };
}

/** A method stands for all its cases: pytest's `retry[redis]`, Gradle's `retry(String)[1]` and Maven's `retry{String}[1]`. */
function shorterNames(name: string): string[] {
  const withoutCase = /^(.*?\S)\[.*\]$/.exec(name)?.[1] ?? name;
  return [withoutCase, /^(.*?\S)(?:\(.*\)|\{.*\})$/.exec(withoutCase)?.[1] ?? name];
}

function isIn({ suites, className }: TestResult, place: string): boolean {
  // pytest prints `tests/test_retry.py::Deadlines` for the class that it reports as `tests.test_retry.Deadlines`.
  const dotted = place.replace(/\.py(?=::|$)/, "").replace(/::|\//g, ".");
  const endsWith = (whole: string, end: string, joiner: string): boolean => (joiner + whole).endsWith(joiner + end);
  return (
    endsWith(className, place, "/") || endsWith(className, dotted, ".") || endsWith(suites.join(" > "), place, " > ")
  );
}
