/** Finds the backends that a test run covers, whether or not a finding names them. */
import type { Catalogue } from "../catalogue/model/model.ts";
import { runtimesOfBackend } from "../catalogue/model/runtimes.ts";
import type { TestRun } from "./match.ts";
import { namesIn } from "./match-cell.ts";
import { partInPattern } from "./match-pattern.ts";
import { fullName, type TestResult } from "./results.ts";

/** The backends, other than the known ones, on which these scenarios ran. */
export function otherBackends(catalogue: Catalogue, run: TestRun, scenarios: string[], known: string[]): string[] {
  const { testPattern } = catalogue.config;
  const placed = new Set<TestResult>();
  const shapes = new Set<string>();
  for (const scenario of scenarios) {
    for (const backend of known) {
      for (const result of run.ofCell({ scenario, backend })) {
        placed.add(result);
        shapes.add(blankBackend(namesBeside(scenario, result), backend.toLowerCase()));
      }
    }
  }

  /** A name is a backend if a runtime owns it, or if it stands where a known backend does in a test of the same shape. */
  function findBackend(result: TestResult, scenario: string): string | undefined {
    if (testPattern) return partInPattern(testPattern, { scenario }, "backend", result);
    const names = namesBeside(scenario, result);
    const owned = names.find((name) => runtimesOfBackend(catalogue.runtimes, name).length > 0);
    return owned ?? names.find((name) => shapes.has(blankBackend(names, name)));
  }

  const found = scenarios.flatMap((scenario) => {
    const unplaced = run.ofCell({ scenario, backend: "*" }).filter((result) => !placed.has(result));
    return unplaced.flatMap((result) => findBackend(result, scenario) || []);
  });
  return [...new Set(found)];
}

function namesBeside(scenario: string, result: TestResult): string[] {
  const own = namesIn(scenario);
  return namesIn(fullName(result)).filter((name) => !own.includes(name));
}

/** A test's names with the backend blanked out. */
function blankBackend(names: string[], backend: string): string {
  return names.map((name) => (name === backend ? "?" : name)).join(" ");
}
