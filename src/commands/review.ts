/** Lists what `import` guessed and nobody has looked at, and accepts those guesses that are right. */
import { GUESS_KINDS, GUESSES, type GuessKind } from "../../schema/guesses.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import type { CatalogueRecord } from "../catalogue/model/model.ts";
import { requireRecord } from "../catalogue/query/find.ts";
import { editRecord } from "../catalogue/write/edit-record.ts";

export interface ReviewRequest {
  dir: string;
  /** All the records, if none is named. */
  ids: readonly string[];
  kind?: GuessKind;
  accept?: boolean;
  dryRun?: boolean;
}

export interface PendingGuess {
  id: string;
  kind: GuessKind;
  field: string;
  reason: string;
  /** What the record has there now, for a person to judge. */
  value: string;
}

export function reviewGuesses({ dir, ids, kind, accept, dryRun }: ReviewRequest): Promise<PendingGuess[]> {
  return changeCatalogue(dir, { dryRun: dryRun || !accept }, (loaded, save) => {
    const named = ids.length > 0 ? [...new Set(ids.map((id) => requireRecord(loaded, id)))] : loaded.catalogue.records;
    const kinds = kind ? [kind] : GUESS_KINDS;
    const records = named.filter(({ needsReview }) => needsReview?.some((each) => kinds.includes(each)));
    if (accept) save(records.map((record) => withoutGuesses(record, kinds)));
    return kinds.flatMap((kind) =>
      records
        .filter(({ needsReview }) => needsReview?.includes(kind))
        .map((record) => ({ id: record.id, kind, ...GUESSES[kind], value: guessedValue(record, kind) })),
    );
  });
}

function withoutGuesses(record: CatalogueRecord, kinds: readonly GuessKind[]) {
  const left = record.needsReview?.filter((each) => !kinds.includes(each)) ?? [];
  return editRecord(record, [{ path: ["needsReview"], value: left.length > 0 ? left : undefined }]);
}

function guessedValue(record: CatalogueRecord, kind: GuessKind): string {
  const { field } = GUESSES[kind];
  if (field === "id" || field === "body") return record.title;
  if (field === "evidence")
    return [...new Set(record.evidence.flatMap(({ citations }) => citations.map(({ path }) => path)))].join(", ");
  const value = [Reflect.get(record, field) ?? []].flat().join(", ");
  const original = record.extra?.[`Original ${field}`];
  return original ? `${value}, from "${[original].flat().join('" and "')}"` : value;
}
