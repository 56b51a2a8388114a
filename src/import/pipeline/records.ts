/** What happens to each record: it is created, updated, unchanged, or kept though its source differs. */
import type { Config } from "../../../schema/config.ts";
import type { RecordFields } from "../../../schema/record.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import { deriveRuntimes } from "../../catalogue/model/placement.ts";
import { listRuntimes } from "../../catalogue/model/runtimes.ts";
import { isOpen } from "../../catalogue/model/status.ts";
import { editRecord, formatRecord } from "../../catalogue/write/edit-record.ts";
import type { FileChange } from "../../catalogue/write/write.ts";
import { problemAt, type Run, refusal } from "./draft.ts";
import { type Identified, pathOf } from "./identify.ts";
import { baseOfNew, guessesOf, type Merge, mergeRecord } from "./merge.ts";

export interface Outcome extends Pick<Merge, "conflicts" | "isBlind" | "guesses"> {
  item: Identified;
  change?: FileChange;
  /** The fields that differ from the source's, and stay as they are. */
  kept: string[];
}

export function planRecords(
  { catalogue, options }: Run,
  config: Config,
  valid: Map<Identified, RecordFields>,
): Outcome[] {
  const paths = new Set(catalogue.files.map(({ path }) => path.toLowerCase()));
  const edited = new Set<object>();
  return [...valid].map(([item, fields]): Outcome => {
    const { id, draft, record, register } = item;
    noteDerivedRuntimes(config, item, fields);
    if (!record) {
      const usual = pathOf(item, Object.keys(config.areas));
      const path = [draft.path, usual].find((each) => each && !paths.has(each.toLowerCase()));
      if (!path)
        throw refusal(problemAt(draft.origin, `${usual} holds another record. Rename that file after its id.`));
      paths.add(path.toLowerCase());
      const guesses = draft.author === "export" ? [] : guessesOf(draft);
      const text = formatRecord({ ...fields, needsReview: fields.needsReview ?? guesses }, draft.body ?? "");
      register.base.records[id] = baseOfNew(draft, fields);
      return { item, change: { path, text }, kept: [], conflicts: [], guesses };
    }

    const { edits, body, taken, base, ...merge } = mergeRecord(record, item, fields, options);
    // Through an alias, two rows may stand for one record. The second waits for the next import.
    if (taken.length > 0 && (!options.update || edited.has(record)))
      return { ...merge, item, kept: [...taken, ...merge.conflicts], guesses: record.needsReview ?? [] };
    const change = taken.length > 0 ? editRecord(record, edits, body) : undefined;
    if (change) edited.add(record);
    register.base.records[id] = base;
    return { ...merge, item, change, kept: merge.conflicts };
  });
}

function noteDerivedRuntimes(config: Config, { draft }: Identified, fields: RecordFields): void {
  if (fields.type !== "finding" || fields.runtimes || !config.runtimes || !isOpen(config, fields.status)) return;
  const runtimes = deriveRuntimes(config, listRuntimes(config, []), fields, readEvidence(fields.evidence));
  if (runtimes.length > 0)
    draft.guesses = [...(draft.guesses ?? []), { kind: "derived-runtimes", words: runtimes.join(", ") }];
}
