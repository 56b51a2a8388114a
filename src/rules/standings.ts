import type { CatalogueRecord } from "../catalogue/model/model.ts";
import { type Standing, standingOf } from "../catalogue/model/status.ts";
import type { Path } from "../yaml/read.ts";

/** Each place where a finding sets a status, with the fields that apply there. */
export function statedStandings(record: CatalogueRecord): (Standing & { field: Path })[] {
  if (record.type !== "finding") return [];
  const overrides = Object.entries(record.byRuntime).filter(([, { status }]) => status !== undefined);
  return [
    { ...standingOf(record), field: ["status"] },
    ...overrides.map(([runtime]) => ({ ...standingOf(record, runtime), field: ["byRuntime", runtime, "status"] })),
  ];
}
