/** The scenarios and backends that a test run has and no finding names. They are told by how the known ones' tests are named. */
import type { Catalogue } from "../catalogue/model/model.ts";
import { runtimesOfBackend } from "../catalogue/model/runtimes.ts";
import type { TestRun } from "./match.ts";
import { namesIn, TEST_FILE_ENDING } from "./match-cell.ts";
import { partInPattern } from "./match-pattern.ts";
import { failedTheRun, fullName, type TestResult } from "./results.ts";

/** The scenarios that fail, other than the named ones. A name is one if it stands beside a backend as those do. */
export function otherScenarios(catalogue: Catalogue, run: TestRun, named: string[], backends: string[]): string[] {
  const { testPattern } = catalogue.config;
  const isBackend = (name: string): boolean =>
    backends.some((each) => each.toLowerCase() === name) || isOwned(catalogue, name);
  const shapesOf = (result: TestResult, scenario: string): string[] =>
    namesIn(fullName(result)).flatMap((name) => (isBackend(name) ? shapeOf(result, scenario, name) : []));

  const rows = named
    .filter((name) => !name.includes("*"))
    .map((scenario) => ({ scenario, results: run.ofCell({ scenario, backend: "*" }) }));
  // A scenario's tests are named alike, so one is enough.
  const shapes = new Set(rows.flatMap(({ scenario, results: [first] }) => (first ? shapesOf(first, scenario) : [])));
  // Until a scenario that a finding names has run, nothing shows how the team's tests are named.
  const fits = (shape: string): boolean =>
    shapes.size > 0 ? shapes.has(shape) : shape.endsWith("{scenario} > {backend}");

  const longestFirst = [...backends.toSorted((a, b) => b.length - a.length), "*"];
  function findScenario(result: TestResult): string | undefined {
    if (testPattern)
      return longestFirst.map((backend) => partInPattern(testPattern, { backend }, "scenario", result)).find(Boolean);
    const steps = pathOf(result);
    return [...steps, ...steps.flatMap(namesIn)].find((name) => shapesOf(result, name).some(fits));
  }

  const withRow = new Set(rows.flatMap(({ results }) => results));
  const failures = run.results.filter((result) => failedTheRun(result) && !withRow.has(result));
  return [...new Set(failures.flatMap((result) => findScenario(result) || []))];
}

/**
 * The backends, other than the known ones, on which these scenarios ran. A name is one if a runtime owns it, or if it
 * stands where a known backend does in a test whose other names are the same.
 */
export function otherBackends(catalogue: Catalogue, run: TestRun, scenarios: string[], known: string[]): string[] {
  const { testPattern } = catalogue.config;
  const placed = new Set<TestResult>();
  const shapes = new Set<string>();
  for (const cell of scenarios.flatMap((scenario) => known.map((backend) => ({ scenario, backend })))) {
    for (const result of run.ofCell(cell)) {
      placed.add(result);
      shapes.add(blankBackend(namesBeside(cell.scenario, result), cell.backend.toLowerCase()));
    }
  }

  function findBackend(result: TestResult, scenario: string): string | undefined {
    if (testPattern) return partInPattern(testPattern, { scenario }, "backend", result);
    const names = namesBeside(scenario, result);
    return (
      names.find((name) => isOwned(catalogue, name)) ?? names.find((name) => shapes.has(blankBackend(names, name)))
    );
  }

  const found = scenarios.flatMap((scenario) => {
    const unplaced = run.ofCell({ scenario, backend: "*" }).filter((result) => !placed.has(result));
    return unplaced.flatMap((result) => findBackend(result, scenario) || []);
  });
  return [...new Set(found)];
}

function isOwned({ runtimes }: Catalogue, backend: string): boolean {
  return runtimesOfBackend(runtimes, backend).length > 0;
}

function namesBeside(scenario: string, result: TestResult): string[] {
  const own = namesIn(scenario);
  return namesIn(fullName(result)).filter((name) => !own.includes(name));
}

/** A test's names with the backend blanked out. */
function blankBackend(names: string[], backend: string): string {
  return names.map((name) => (name === backend ? "?" : name)).join(" ");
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
