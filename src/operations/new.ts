import { planNewRecord, type RecordRequest } from "../authoring/new-record.ts";
import { knownAreas } from "../authoring/next-id.ts";
import { catalogueFile } from "../catalogue/load/load.ts";
import type { Diagnostic } from "../text/diagnostic.ts";
import { addedWarnings, changeCatalogue } from "./change-catalogue.ts";

export interface CreateOptions extends RecordRequest {
  dir: string;
  dryRun?: boolean;
}

export interface CreatedRecord {
  id: string;
  area: string;
  /** Relative to the working folder. */
  file: string;
  warnings: Diagnostic[];
  /** The areas that there were before it. */
  knownAreas: string[];
}

/** Files a finding or a decision under the next free id. */
export function createRecord({ dir, dryRun, ...request }: CreateOptions): Promise<CreatedRecord> {
  return changeCatalogue(dir, { dryRun, allowInvalidRecords: true }, ({ catalogue }, save) => {
    const { id, area, path, text } = planNewRecord(catalogue, request);
    const warnings = addedWarnings(catalogue, save([{ path, text }]));
    const { file } = catalogueFile(catalogue.dir, path, text);
    return { id, area, file, warnings, knownAreas: knownAreas(catalogue) };
  });
}
