import { z } from "zod";
import { GUESS_KINDS, GUESSES, type GuessKind } from "../../schema/guesses.ts";
import { count } from "../../schema/wording.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { groupBy } from "../catalogue/model/group.ts";
import type { CatalogueRecord } from "../catalogue/model/model.ts";
import { requireRecord } from "../catalogue/query/find.ts";
import { editRecord } from "../catalogue/write/edit-record.ts";
import type { FileChange } from "../catalogue/write/write.ts";
import { defineCommand } from "./define.ts";
import { dryRun, flag, ids, operand, option } from "./inputs.ts";
import { columns, paint } from "./output/style.ts";

export default defineCommand({
  examples: ["--kind unclear-status", "--kind cut-title --accept", "QU-07 --accept"],
  input: {
    ids: operand("ids", "only these records", ids.optional()),
    kind: option("kind", "only this kind of guess", z.enum(GUESS_KINDS).optional()),
    accept: flag("say that the guesses are right, which takes them off the list"),
    dryRun,
  },

  run: ({ ids, kind, accept, dryRun }, { dir }) =>
    changeCatalogue(dir, { dryRun: dryRun || !accept }, (loaded, save) => {
      const named = ids ? [...new Set(ids.map((id) => requireRecord(loaded, id)))] : loaded.catalogue.records;
      const kinds = kind ? [kind] : GUESS_KINDS;
      const records = named.filter(({ needsReview }) => needsReview?.some((each) => kinds.includes(each)));
      if (accept) save(records.map((record) => withoutGuesses(record, kinds)));
      return kinds.flatMap((kind) =>
        records
          .filter(({ needsReview }) => needsReview?.includes(kind))
          .map((record) => ({ id: record.id, kind, ...GUESSES[kind], value: guessedValue(record, kind) })),
      );
    }),

  formats: {
    text: (guesses, { accept }) =>
      Array.from(
        groupBy(accept ? [] : guesses, ({ kind }) => kind),
        ([kind, own]) =>
          `${paint("bold", GUESSES[kind].reason)} (${kind})\n${columns(own.map(({ id, value }) => ["", id, value]))}\n`,
      ).join("\n"),
    json: (guesses) => ({ review: guesses }),
  },
  notes(guesses, { accept, dryRun }, spell) {
    const total = count(guesses.length, "guess", "guesses");
    if (guesses.length === 0) return ["Nothing to review."];
    if (accept) return [`${dryRun ? "Would accept" : "Accepted"} ${total}.`];
    return [`${total}. Correct one with \`findings set\`, or add ${spell("accept")}.`];
  },
});

function withoutGuesses(record: CatalogueRecord, kinds: readonly GuessKind[]): FileChange {
  const left = record.needsReview?.filter((each) => !kinds.includes(each)) ?? [];
  return editRecord(record, [{ path: ["needsReview"], value: left.length > 0 ? left : undefined }]);
}

/** What the record has there now, for a person to judge. */
function guessedValue(record: CatalogueRecord, kind: GuessKind): string {
  const { field } = GUESSES[kind];
  if (field === "id" || field === "body") return record.title;
  if (field === "evidence")
    return [...new Set(record.evidence.flatMap(({ citations }) => citations.map(({ path }) => path)))].join(", ");
  const value = [Reflect.get(record, field) ?? []].flat().join(", ");
  const original = record.extra?.[`Original ${field}`];
  return original ? `${value}, from "${[original].flat().join('" and "')}"` : value;
}
