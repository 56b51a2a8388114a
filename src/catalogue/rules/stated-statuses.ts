import type { Path } from "../../base/yaml/read.ts";
import type { Finding } from "../model/model.ts";
import { type EffectiveFields, effectiveFields } from "../model/status.ts";

/** Each place where a finding sets a status, with the fields that apply there. */
export function statedStatuses(finding: Finding): (EffectiveFields & { field: Path })[] {
  const overrides = Object.entries(finding.byRuntime).filter(([, { status }]) => status !== undefined);
  return [
    { ...effectiveFields(finding), field: ["status"] },
    // A finding's `resolution` may also be written to explain a runtime's status.
    ...overrides.map(([runtime, { resolution = finding.resolution }]) => ({
      ...effectiveFields(finding, runtime),
      resolution,
      field: ["byRuntime", runtime, "status"],
    })),
  ];
}
