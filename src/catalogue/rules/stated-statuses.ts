import type { Path } from "../../base/yaml/read.ts";
import type { CatalogueRecord } from "../model/model.ts";
import { type EffectiveFields, effectiveFields } from "../model/status.ts";

/** Each place where a finding sets a status, with the fields that apply there. */
export function statedStatuses(record: CatalogueRecord): (EffectiveFields & { field: Path })[] {
  if (record.type !== "finding") return [];
  const overrides = Object.entries(record.byRuntime).filter(([, { status }]) => status !== undefined);
  return [
    { ...effectiveFields(record), field: ["status"] },
    // A record's `resolution` may also be written to explain a runtime's status.
    ...overrides.map(([runtime, { resolution = record.resolution }]) => ({
      ...effectiveFields(record, runtime),
      resolution,
      field: ["byRuntime", runtime, "status"],
    })),
  ];
}
