import type { RecordFields } from "../../../schema/record.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { addedWarnings, changeCatalogue, type WriteRequest } from "../../catalogue/change-catalogue.ts";
import { type Catalogue, type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { type Code, type CodeOptions, openCode } from "../evidence/code.ts";
import { withFingerprints } from "../evidence/fingerprints.ts";
import { findMissingPlaces } from "../evidence/missing-places.ts";
import { withCitedPaths } from "../evidence/paths.ts";
import { pinToHead, withSharedPin } from "../evidence/pin.ts";
import { knownAreas } from "../ids/next-id.ts";
import { takingIds } from "../ids/taking-ids.ts";
import { type LikelyDuplicate, likelyDuplicates } from "./duplicates.ts";
import { draftRecord, placeRecord, type RecordRequest } from "./new-record.ts";

export type { LikelyDuplicate };

export interface CreateOptions extends RecordRequest, CodeOptions, WriteRequest {}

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
export function createRecord({ dir, dryRun, reload, ...request }: CreateOptions): Promise<CreatedRecord> {
  return takingIds({ dir, dryRun }, () =>
    changeCatalogue(dir, { dryRun, reload, allowInvalidRecords: true }, ({ catalogue }, save) => {
      const draft = draftRecord(catalogue, request);
      const codes = openCode(catalogue, request);
      const { fields, advice } = withPlaces(catalogue, draft.fields, codes);
      const after = save([placeRecord(catalogue, { ...draft, fields })]);

      const record = findRecord(after, fields.id) as CatalogueRecord;
      const places = findMissingPlaces(after, codes, record);
      return {
        id: record.id,
        area: draft.area,
        file: record.source.file,
        warnings: [...addedWarnings(catalogue, after), ...places.warnings],
        duplicates: record.type === "finding" ? likelyDuplicates(after, codes, record) : [],
        advice: [...advice, ...places.advice],
        knownAreas: knownAreas(catalogue),
      };
    }),
  );
}

/** Lines under a commit that the author names are that commit's, and stay as they are. */
function withPlaces(
  catalogue: Catalogue,
  fields: RecordFields,
  codes: readonly Code[],
): { fields: RecordFields; advice: string[] } {
  const evidence = fields.evidence.map((item) => withCitedPaths(catalogue.config, codes, item));
  const pinned = fields.commit ? { evidence, advice: [] } : pinToHead(catalogue.config, codes, evidence);
  const items = withFingerprints(catalogue.config, codes, pinned.evidence, { commit: fields.commit });
  if (fields.commit) return { fields: { ...fields, evidence: items }, advice: [] };
  // The pin goes where the schema has it: above the evidence.
  const entries = Object.entries(fields).flatMap((entry) =>
    entry[0] === "evidence" ? Object.entries(withSharedPin(items)) : [entry],
  );
  return { fields: Object.fromEntries(entries) as RecordFields, advice: pinned.advice };
}
