/** The status of a finding, as a whole or on one runtime. */
import { RUNTIME_FIELDS, type RuntimeField } from "../../../schema/fields.ts";
import type { FindingFields } from "../../../schema/record.ts";
import type { Finding, Scales, Vocabulary } from "./model.ts";
import { runtimeNames } from "./runtimes.ts";

export type EffectiveFields = Pick<FindingFields, RuntimeField>;

type WithOverrides = EffectiveFields & Pick<FindingFields, "byRuntime">;
type WithRuntimes = Pick<FindingFields, "runtimes" | "byRuntime"> & Partial<Pick<Finding, "runtimesDerived">>;

/** With a runtime, its `byRuntime` entry laid over the record's own fields. */
export function effectiveFields(finding: WithOverrides, runtime?: string): EffectiveFields {
  const overrides = runtime && Object.hasOwn(finding.byRuntime, runtime) ? finding.byRuntime[runtime] : undefined;
  const fields: Record<string, unknown> = {};
  for (const name of RUNTIME_FIELDS) fields[name] = overrides?.[name] ?? finding[name];
  // The record's reason is that of its own status.
  if (fields.status !== finding.status) fields.resolution = overrides?.resolution;
  return fields as EffectiveFields;
}

export function isOpen(config: Scales, status: string): boolean {
  return config.statuses.find(({ name }) => name === status)?.state !== "closed";
}

export function isFixed(config: Scales, status: string): boolean {
  return config.statuses.some(({ name, fixed }) => name === status && fixed);
}

export function openStatuses(config: Scales): string[] {
  return config.statuses.filter(({ state }) => state === "open").map(({ name }) => name);
}

/**
 * The runtimes whose status counts, with `undefined` for the finding as a whole. That stands in where the list may be
 * incomplete: it is derived, empty, or `all` with no runtimes in catalogue.yaml.
 */
export function runtimesInForce(config: Scales, finding: WithRuntimes): (string | undefined)[] {
  const { runtimes = [], runtimesDerived, byRuntime } = finding;
  const stated = runtimes === "all" ? Object.keys(config.runtimes ?? {}) : runtimes;
  const names = runtimesDerived || stated.length === 0 ? [undefined] : stated;
  return [...names, ...Object.keys(byRuntime).filter((name) => !names.some((each) => each === name))];
}

/** Whether it still needs work on some runtime. */
export function isOpenAnywhere(config: Scales, finding: WithOverrides & WithRuntimes): boolean {
  return runtimesInForce(config, finding).some((name) => isOpen(config, effectiveFields(finding, name).status));
}

/** What to say beside a status that doesn't hold on every runtime: `fixed on 1 of 3`, or `open on DBOS`. */
export function fixProgress({ config, runtimes }: Vocabulary, finding: Finding): string | undefined {
  if (Object.keys(finding.byRuntime).length === 0) return undefined;
  const sharing = isOpen(config, finding.status) ? "all" : [];
  const names = runtimeNames(finding.inSharedCode ? { runtimes: sharing } : finding, runtimes);
  const fixed = names.filter((name) => isFixed(config, effectiveFields(finding, name).status)).length;
  const implied = isFixed(config, finding.status) ? names.length : 0;
  if (fixed !== implied) return `fixed on ${fixed} of ${names.length}`;
  if (isOpen(config, finding.status)) return undefined;
  // The count of fixes misses a runtime that only inherits the finding, and a status that is closed with no fix.
  const open = runtimes.filter(({ name }) => isOpen(config, effectiveFields(finding, name).status));
  return open.length > 0 ? `open on ${open.map(({ label }) => label).join(" and ")}` : undefined;
}

/** 0 for the most severe. `unrated` comes after the scale. */
export function severityRank(config: Scales, severity: string): number {
  const rank = config.severities.findIndex(({ name }) => name === severity);
  return rank < 0 ? config.severities.length : rank;
}
