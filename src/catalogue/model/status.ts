/** The status of a finding, as a whole or on one runtime. */
import type { Config } from "../../../schema/config.ts";
import type { FindingFields, RUNTIME_FIELDS } from "../../../schema/record.ts";
import type { Catalogue, Finding } from "./model.ts";
import { runtimeNames } from "./runtimes.ts";

export type EffectiveFields = Pick<FindingFields, (typeof RUNTIME_FIELDS)[number]>;

type WithOverrides = EffectiveFields & Pick<FindingFields, "byRuntime">;

/** With a runtime, its `byRuntime` entry laid over the record's own fields. */
export function effectiveFields(finding: WithOverrides, runtime?: string): EffectiveFields {
  const { status, resolution, fixedIn, provenBy, expectedToFail, milestone, inProgress, byRuntime } = finding;
  const overrides = runtime && Object.hasOwn(byRuntime, runtime) ? byRuntime[runtime] : {};
  return { status, resolution, fixedIn, provenBy, expectedToFail, milestone, inProgress, ...overrides };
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

/**
 * Whether it still needs work on some runtime. Its own status stops counting once every runtime that it states has
 * another. Derived runtimes are a guess, and so never close it.
 */
export function isOpenAnywhere(
  config: Config,
  finding: WithOverrides & Partial<Pick<Finding, "runtimesDerived">> & Pick<FindingFields, "runtimes">,
): boolean {
  const { runtimes = [], runtimesDerived, byRuntime } = finding;
  const stated = runtimes === "all" ? Object.keys(config.runtimes ?? {}) : runtimes;
  const places = runtimesDerived || stated.length === 0 ? [undefined] : stated;
  return [...places, ...Object.keys(byRuntime)].some((name) => isOpen(config, effectiveFields(finding, name).status));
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
