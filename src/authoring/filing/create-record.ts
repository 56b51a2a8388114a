import type { RecordFields } from "../../../schema/record.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { addedWarnings, changeCatalogue, type WriteRequest } from "../../catalogue/change-catalogue.ts";
import { type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { formatRecord } from "../../catalogue/write/edit-record.ts";
import { type Code, type CodeOptions, openCode } from "../evidence/code.ts";
import { findMissingPlaces } from "../evidence/missing-places.ts";
import { withCitedPaths } from "../evidence/paths.ts";
import { pinToHead, withFingerprints, withSharedPin } from "../evidence/pin.ts";
import { knownAreas } from "../ids/next-id.ts";
import { takingIds } from "../ids/taking-ids.ts";
import { type LikelyDuplicate, likelyDuplicates } from "./duplicates.ts";
import { draftRecord, pathForNew, type RecordRequest } from "./new-record.ts";

export interface CreatedRecord {
  id: string;
  area: string;
  /** Relative to the working folder. */
  file: string;
  /** Those of `check`, and one for each cited place that isn't there. */
  warnings: Diagnostic[];
  /** The likeliest first. */
  duplicates: LikelyDuplicate[];
  /** What its author should know about its pins. */
  advice: string[];
  /** The areas that there were before it. */
  knownAreas: string[];
}

/** Files a finding or a decision under the next free id, with its citations made relative, checked and pinned. */
export function createRecord(request: RecordRequest & CodeOptions & WriteRequest): Promise<CreatedRecord> {
  const { dir, dryRun, reload } = request;
  return takingIds(request, () =>
    changeCatalogue(dir, { dryRun, reload, allowInvalidRecords: true }, ({ catalogue }, save) => {
      const code = openCode(catalogue, request);
      const { area, fields, body } = draftRecord(code, request);
      const { advice, ...cited } = citeEvidence(code, fields);
      const path = pathForNew(catalogue, fields.type, area, fields.id);
      const after = save([{ path, text: formatRecord({ ...fields, ...cited }, body) }]);

      const record = findRecord(after, fields.id) as CatalogueRecord;
      const places = findMissingPlaces(code, record);
      return {
        id: record.id,
        area,
        file: record.source.file,
        warnings: [...addedWarnings(catalogue, after), ...places.warnings],
        duplicates: record.type === "finding" ? likelyDuplicates(code, record) : [],
        advice: [...advice, ...places.advice],
        knownAreas: knownAreas(catalogue),
      };
    }),
  );
}

/** Lines under a commit that the author names are that commit's, and stay as they are. */
function citeEvidence(code: Code, fields: RecordFields): { advice: string[] } & Partial<RecordFields> {
  const items = fields.evidence.map((item) => withCitedPaths(code, item));
  if (fields.commit) return { evidence: withFingerprints(code, items, fields.commit), advice: [] };
  const { evidence, advice } = pinToHead(code, items);
  return { ...withSharedPin(withFingerprints(code, evidence)), advice };
}
