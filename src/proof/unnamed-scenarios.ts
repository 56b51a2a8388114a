/** Finds the scenarios that fail in a test run, and that no finding names. */
import type { Catalogue } from "../catalogue/model/model.ts";
import { runtimesOfBackend } from "../catalogue/model/runtimes.ts";
import type { TestRun } from "./match.ts";
import { namesIn, TEST_FILE_ENDING } from "./match-cell.ts";
import { partInPattern } from "./match-pattern.ts";
import { failedTheRun, fullName, type TestResult } from "./results.ts";

export function unnamedScenarios(catalogue: Catalogue, run: TestRun, named: string[], backends: string[]): string[] {
  const { testPattern } = catalogue.config;
  const withRow = new Set<TestResult>();
  const shapes = new Set<string>();
  const backendsIn = (result: TestResult): string[] =>
    namesIn(fullName(result)).filter(
      (name) => backends.some((each) => each.toLowerCase() === name) || runtimesOfBackend(catalogue.runtimes, name)[0],
    );
  for (const scenario of named.filter((name) => !name.includes("*"))) {
    const results = run.ofCell({ scenario, backend: "*" });
    for (const result of results) withRow.add(result);
    // A scenario's tests are named alike, so one is enough.
    for (const result of results.slice(0, 1))
      for (const backend of backendsIn(result)) shapes.add(shapeOf(result, scenario, backend));
  }
  // Until a scenario that a finding names has run, nothing shows how the team's tests are named.
  const fits = (shape: string): boolean =>
    shapes.size > 0 ? shapes.has(shape) : shape.endsWith("{scenario} > {backend}");

  /** A name is a scenario if it stands beside a backend as the named scenarios do. */
  function findScenario(result: TestResult): string | undefined {
    if (testPattern) {
      const longestFirst = [...backends.toSorted((a, b) => b.length - a.length), "*"];
      const found = longestFirst.map((backend) => partInPattern(testPattern, { backend }, "scenario", result));
      return found.find(Boolean);
    }
    const own = backendsIn(result);
    const steps = pathOf(result);
    return [...steps, ...steps.flatMap(namesIn)].find((name) =>
      own.some((backend) => fits(shapeOf(result, name, backend))),
    );
  }

  const failures = run.results.filter((result) => failedTheRun(result) && !withRow.has(result));
  return [...new Set(failures.flatMap((result) => findScenario(result) || []))];
}

function pathOf(result: TestResult): string[] {
  return fullName(result)
    .split(" > ")
    .map((step) => step.replace(TEST_FILE_ENDING, ""));
}

/** A test's path as far as its scenario and backend, with those two blanked out and the other steps left empty. */
function shapeOf(result: TestResult, scenario: string, backend: string): string {
  const spaced = (text: string): string => ` ${namesIn(text).join(" ")} `;
  const steps = pathOf(result).map((step) => {
    const blanked = spaced(step).replace(spaced(backend), " {backend} ").replace(spaced(scenario), " {scenario} ");
    return blanked.includes("{") ? blanked.trim() : "";
  });
  return steps.slice(0, steps.findLastIndex(Boolean) + 1).join(" > ");
}
