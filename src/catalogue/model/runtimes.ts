import type { Config } from "../../../schema/config.ts";
import type { RecordFields } from "../../../schema/record.ts";
import { fitsWildcard } from "./cells.ts";
import type { Citation } from "./cite.ts";
import type { Evidence, Finding, Runtime } from "./model.ts";
import { repositoryOf, toCitedPath, toRepositoryPath } from "./repositories.ts";

export function listRuntimes(config: Config, records: readonly RecordFields[]): Runtime[] {
  if (config.runtimes) {
    return Object.entries(config.runtimes).map(([name, runtime]) => ({
      ...runtime,
      name,
      label: runtime.label ?? name,
    }));
  }
  const findings = records.filter((fields) => fields.type !== "decision");
  const used = findings.flatMap(({ runtimes = [], byRuntime }) => [
    ...(runtimes === "all" ? [] : runtimes),
    ...Object.keys(byRuntime),
  ]);
  return [...new Set(used)].sort().map((name) => ({ name, label: name, paths: [], backends: [], embeds: [] }));
}

/** The runtime that a test backend runs on. Both sides may hold a wildcard; a runtime's own name always fits. */
export function runtimesOfBackend(runtimes: readonly Runtime[], backend: string): Runtime[] {
  const exact = runtimes.filter(({ name, backends }) => name === backend || backends.includes(backend));
  if (exact.length > 0) return exact;
  return runtimes.filter((runtime) =>
    backendsOf(runtime).some((each) => fitsWildcard(each, backend) || fitsWildcard(backend, each)),
  );
}

/** A runtime that lists no backends owns those named after it, as `temporal` owns `temporal-redis`. */
export function backendsOf({ name, backends }: Runtime): string[] {
  return [name, ...(backends.length > 0 ? backends : [`${name}-*`])];
}

function runtimesOfPath(runtimes: readonly Runtime[], path: string): Runtime[] {
  const prefixLength = ({ paths }: Runtime): number =>
    Math.max(0, ...paths.map((prefix) => (path.startsWith(prefix) ? prefix.length : 0)));
  const best = Math.max(1, ...runtimes.map(prefixLength));
  return runtimes.filter((runtime) => prefixLength(runtime) === best);
}

/** The runtimes whose `paths` hold a citation. None for shared code. */
export function runtimesOfCitation(
  config: Config,
  runtimes: readonly Runtime[],
  item: Evidence,
  { path }: Citation,
): Runtime[] {
  const repository = repositoryOf(config, item);
  return repository ? runtimesOfPath(runtimes, toCitedPath(repository, toRepositoryPath(repository, path))) : [];
}

/** The runtimes that a finding lists, with `all` spelt out. */
export function runtimeNames(finding: Pick<Finding, "runtimes">, runtimes: readonly Runtime[]): string[] {
  return finding.runtimes === "all" ? runtimes.map(({ name }) => name) : finding.runtimes;
}

/** What its `runtimes` must list to reach as far as it does now. That is all of them for shared code. */
export function runtimesToList(
  finding: Pick<Finding, "runtimes" | "inSharedCode">,
  runtimes: readonly Runtime[],
): string[] {
  return runtimeNames(finding.inSharedCode ? { runtimes: "all" } : finding, runtimes);
}

/** Every runtime whose code this one runs, directly or through another. */
export function embeddedIn(runtimes: readonly Runtime[], name: string): string[] {
  const found = new Set([name]);
  for (const each of found)
    for (const inner of runtimes.find((runtime) => runtime.name === each)?.embeds ?? []) found.add(inner);
  return [...found].slice(1);
}
