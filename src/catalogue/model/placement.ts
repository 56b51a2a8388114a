/** Which runtimes and components a finding is in, by its evidence. */
import type { Config } from "../../../schema/config.ts";
import type { FindingFields } from "../../../schema/record.ts";
import { parseCell } from "./cells.ts";
import { defectSites } from "./evidence.ts";
import type { Evidence, Finding, Runtime } from "./model.ts";
import { componentOf, repositoryOf } from "./repositories.ts";
import { runtimeNames, runtimesOfBackend, runtimesOfCitation } from "./runtimes.ts";

/** The runtimes that a finding states, or else those that follow from its evidence. */
export function placeFinding(
  config: Config,
  runtimes: readonly Runtime[],
  fields: FindingFields,
  evidence: Evidence[],
): Pick<Finding, "runtimes" | "runtimesDerived" | "inSharedCode"> {
  if (fields.runtimes)
    return { runtimes: fields.runtimes, runtimesDerived: false, inSharedCode: fields.runtimes.length === 0 };

  const bySite = defectSites({ evidence }).map(({ item, citation }) =>
    runtimesOfCitation(config, runtimes, item, citation),
  );
  const backends = [
    ...testsOf(fields).flatMap((test) => parseCell(test)?.backend ?? []),
    ...evidence.filter(({ kind }) => kind === "conformance").flatMap(({ text }) => backendsNamedIn(text)),
  ];
  const found = new Set([...bySite.flat(), ...backends.flatMap((backend) => runtimesOfBackend(runtimes, backend))]);
  return {
    runtimes: runtimes
      .filter((runtime) => found.has(runtime) || Object.hasOwn(fields.byRuntime, runtime.name))
      .map(({ name }) => name),
    runtimesDerived: true,
    inSharedCode: found.size === 0 || bySite.some((owners) => owners.length === 0),
  };
}

/** A first guess from the defect sites and the backends that witness the finding, never from a contrast. */
export function deriveRuntimes(
  config: Config,
  runtimes: readonly Runtime[],
  fields: FindingFields,
  evidence: Evidence[],
): string[] {
  return runtimeNames(placeFinding(config, runtimes, { ...fields, runtimes: undefined }, evidence), runtimes);
}

export function testsOf(finding: Pick<Finding, "witnessedBy" | "expectedToFail" | "provenBy">): string[] {
  return [...finding.witnessedBy, ...finding.expectedToFail, ...finding.provenBy];
}

/** The components that hold its defect sites. */
export function componentsOf(config: Config, evidence: Evidence[]): string[] {
  const components = defectSites({ evidence }).flatMap(({ item, citation }) => {
    const repository = repositoryOf(config, item);
    return (repository && componentOf(repository, citation.path)) ?? [];
  });
  return [...new Set(components)].sort();
}

/** The backends in `scenario on a / b`. Prose after that list often names backends that pass. */
function backendsNamedIn(text: string): string[] {
  const list = /(?<!pass(?:es|ed)?) on ([\w*-]+(?:(?: \/ |, | and )[\w*-]+)*)/.exec(text.replaceAll("`", ""))?.[1];
  return list?.split(/ \/ |, | and /) ?? [];
}
