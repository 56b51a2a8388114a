/** The status of a finding, as a whole or on one runtime. */
import type { Config } from "../../../schema/config.ts";
import type { FindingFields } from "../../../schema/record.ts";
import type { Catalogue, Finding } from "./model.ts";
import { runtimeNames } from "./runtimes.ts";

export type EffectiveFields = Pick<FindingFields, "status" | "resolution" | "fixedIn" | "provenBy">;

/** With a runtime, its `byRuntime` entry laid over the record's own fields. */
export function effectiveFields(
  finding: EffectiveFields & Pick<FindingFields, "byRuntime">,
  runtime?: string,
): EffectiveFields {
  const { status, resolution, fixedIn, provenBy, byRuntime } = finding;
  return {
    status,
    resolution,
    fixedIn,
    provenBy,
    ...(runtime && Object.hasOwn(byRuntime, runtime) ? byRuntime[runtime] : {}),
  };
}

export function isOpen(config: Config, status: string): boolean {
  return config.statuses.find(({ name }) => name === status)?.state !== "closed";
}

export function isFixed(config: Config, status: string): boolean {
  return config.statuses.some(({ name, fixed }) => name === status && fixed);
}

export function openStatuses(config: Config): string[] {
  return config.statuses.filter(({ state }) => state === "open").map(({ name }) => name);
}

/** Whether it still needs work, as a whole or on any one runtime. */
export function isOpenAnywhere(config: Config, finding: EffectiveFields & Pick<FindingFields, "byRuntime">): boolean {
  return [undefined, ...Object.keys(finding.byRuntime)].some((runtime) =>
    isOpen(config, effectiveFields(finding, runtime).status),
  );
}

/** `fixed on 2 of 4`, where that says more than the status does. */
export function fixProgress(
  { config, runtimes }: Pick<Catalogue, "config" | "runtimes">,
  finding: Finding,
): string | undefined {
  const names = runtimeNames(finding, runtimes);
  const fixed = names.filter((name) => isFixed(config, effectiveFields(finding, name).status)).length;
  const implied = isFixed(config, finding.status) ? names.length : 0;
  return fixed === implied ? undefined : `fixed on ${fixed} of ${names.length}`;
}

/** 0 for the most severe. `unrated` comes after the scale. */
export function severityRank(config: Config, severity: string): number {
  const rank = config.severities.findIndex(({ name }) => name === severity);
  return rank < 0 ? config.severities.length : rank;
}
export { effectiveFields as standingOf };
