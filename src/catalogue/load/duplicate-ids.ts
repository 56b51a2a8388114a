import { type Diagnostic, diagnose } from "../../base/text/diagnostic.ts";
import { groupBy } from "../model/group.ts";
import type { ParsedRecord } from "../model/model.ts";
import { locate } from "./place.ts";

export const DUPLICATE_ID = "duplicate-id";

/** The loader's own errors, whatever level the rule has: with one id in two files, every answer about it is a guess. */
export function findDuplicateIds(records: readonly ParsedRecord[]): Diagnostic[] {
  const groups = [...groupBy(records, ({ fields }) => fields.id.toLowerCase()).values()];
  return groups
    .filter((holders) => holders.length > 1)
    .flatMap((holders) =>
      holders.map((record, index) => {
        const { fields, source } = record;
        const other = holders[index === 0 ? 1 : 0]?.source;
        const message = `${fields.id} is held by both ${source.file} and ${other?.file}. Give one of them another id, with \`findings renumber\`.`;
        return diagnose(source, locate(record, { field: ["id"], word: fields.id }), "error", DUPLICATE_ID, message);
      }),
    );
}
