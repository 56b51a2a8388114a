/** What happens to each record: it is created, updated, unchanged, or kept though its source differs. */
import type { Config } from "../../../schema/config.ts";
import { compactEvidence, type EvidenceFields } from "../../../schema/evidence.ts";
import { GUESS_KINDS, GUESSES, type GuessKind } from "../../../schema/guesses.ts";
import { decisionSchema, findingSchema, type RecordFields } from "../../../schema/record.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { CatalogueError } from "../../base/text/errors.ts";
import { explainIssues } from "../../catalogue/load/issues.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import { areaOf } from "../../catalogue/model/ids.ts";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { deriveRuntimes } from "../../catalogue/model/placement.ts";
import { listRuntimes } from "../../catalogue/model/runtimes.ts";
import { isOpen } from "../../catalogue/model/status.ts";
import { isItemwise } from "../../catalogue/snapshot.ts";
import { editRecord, formatRecord, pathForRecord, type YamlEdit } from "../../catalogue/write/edit-record.ts";
import type { FileChange } from "../../catalogue/write/write.ts";
import { type Draft, fieldsOf, problemAt, type Run, refusal, skipped } from "./draft.ts";
import type { Identified } from "./identify.ts";
import { entryOf, mergeRecord, type Value, valuesOf } from "./merge.ts";
import { readUpdateTime } from "./updated.ts";

const TAKE_IT = "To go back to it, pass --update --prefer source.";

export interface Outcome extends Identified {
  change?: FileChange;
  /** The keys that differ from the source's, and stay as they are. */
  kept: string[];
  /** Those of them that both may have changed. */
  conflicts: string[];
  /** Those that are still to be reviewed. */
  guesses: GuessKind[];
}

/** Where its record is, or will be. */
export function pathOf({ id, draft, record }: Identified, { areas }: Config): string {
  return record?.source.path ?? pathForRecord(draft.type, id, areaOf(id, Object.keys(areas)));
}

export function planRecords({ catalogue, options, notes }: Run, config: Config, items: Identified[]): Outcome[] {
  const paths = new Set(catalogue.files.map(({ path }) => path.toLowerCase()));
  const edited = new Set<CatalogueRecord>();
  return [...validate(config, items)].map(([item, fields]): Outcome => {
    const { id, draft, record, register } = item;
    const guessed = guessesOf(config, draft, fields);
    const updated = readUpdateTime(draft, options.dateOrder);
    if (!record) {
      const usual = pathOf(item, config);
      const path = [draft.path, usual].find((each) => each && !paths.has(each.toLowerCase()));
      if (!path)
        throw refusal(problemAt(draft.origin, `${usual} holds another record. Rename that file after its id.`));
      paths.add(path.toLowerCase());
      register.base.records[id] = { ...entryOf(valuesOf(draft, fields)), updated };
      const text = formatRecord({ ...fields, needsReview: fields.needsReview ?? guessed }, draft.body ?? "");
      return { ...item, change: { path, text }, kept: [], conflicts: [], guesses: guessed };
    }

    const { taken, conflicts, entry } = mergeRecord(record, item, fields, options);
    const keys = taken.map(({ key }) => key);
    const isOlder = updated && updated < String(entry.updated ?? "") && options.prefer !== "source";
    if (isOlder && taken[0])
      notes.push(skipped(draft.origin, `${id} is older here than when it was last imported. ${TAKE_IT}`));
    // Through an alias, two rows may stand for one record. The second waits for the next import.
    if (isOlder || (taken[0] && (!options.update || edited.has(record))))
      return { ...item, entry, kept: [...keys, ...conflicts], conflicts, guesses: record.needsReview ?? [] };

    const guesses = draft.author === "export" ? [] : mergeGuesses(record, guessed, keys);
    if (taken[0]) edited.add(record);
    register.base.records[id] = { ...entry, updated };
    const change = taken[0] && updateRecord(record, draft, taken, guesses);
    return { ...item, entry, change, kept: conflicts, conflicts, guesses };
  });
}

/** Each draft's fields in the clean form. Checked here, a mistake is reported at its line in the source. */
function validate(config: Config, items: readonly Identified[]): Map<Identified, RecordFields> {
  const schemas = { finding: findingSchema(config), decision: decisionSchema(config) };
  const problems: Diagnostic[] = [];
  const valid = new Map<Identified, RecordFields>();
  for (const item of items) {
    const { id, draft, record } = item;
    const { type, origin } = draft;
    if (record && record.type !== type) {
      const problem = problemAt(origin, `${id} is a ${type} here, and a ${record.type} in the catalogue.`);
      throw new CatalogueError((spell) => `Nothing was imported. Pass ${spell("type", record.type)}.`, [problem]);
    }
    const result = schemas[type].safeParse({ ...fieldsOf(draft), type, id }, { reportInput: true });
    for (const { path, message } of explainIssues(result.error?.issues ?? []))
      problems.push(problemAt(origin, `${[id, ...path].join(" ")}: ${message}`));
    if (result.data) valid.set(item, withoutBlanks({ ...result.data, type } as RecordFields));
  }
  if (problems.length > 0) throw refusal(problems);
  return valid;
}

function withoutBlanks(fields: RecordFields): RecordFields {
  const extra = Object.fromEntries(Object.entries(fields.extra ?? {}).filter(([, value]) => value !== undefined));
  if (fields.type === "decision") return { ...fields, extra };
  const overrides = Object.entries(fields.byRuntime).filter(([, own]) => Object.keys(own).length > 0);
  return { ...fields, extra, byRuntime: Object.fromEntries(overrides) };
}

/** Adds the guess that only the new settings can show. An export brings its own list. */
function guessesOf(config: Config, draft: Draft, fields: RecordFields): GuessKind[] {
  if (draft.author === "export") return [];
  if (fields.type === "finding" && !fields.runtimes && config.runtimes && isOpen(config, fields.status)) {
    const words = deriveRuntimes(config, listRuntimes(config, []), fields, readEvidence(fields.evidence)).join(", ");
    if (words) draft.guesses = [...(draft.guesses ?? []), { kind: "derived-runtimes", words }];
  }
  return GUESS_KINDS.filter((kind) => draft.guesses?.some((guess) => guess.kind === kind));
}

/** A guess that the team has settled comes back only when the source changes that field again. */
function mergeGuesses({ needsReview = [] }: CatalogueRecord, guessed: GuessKind[], taken: string[]): GuessKind[] {
  const isChanged = (kind: GuessKind): boolean =>
    taken.includes(GUESSES[kind].field) || (kind === "unclear-status" && taken.includes("extra.Original status"));
  return GUESS_KINDS.filter((kind) => (isChanged(kind) ? guessed : needsReview).includes(kind));
}

function updateRecord(
  record: CatalogueRecord,
  draft: Draft,
  taken: readonly Value[],
  guesses: GuessKind[],
): FileChange {
  const takes = (wanted: string): boolean => taken.some(({ key }) => key === wanted);
  const edits = taken.filter(({ key }) => key !== "body").map(editFor);
  if (draft.author !== "export") {
    edits.push({ path: ["needsReview"], value: guesses[0] && guesses });
    if (takes("evidence")) edits.push({ path: ["imported"], value: true });
  }
  return editRecord(record, edits, takes("body") ? draft.body : undefined);
}

function editFor({ key, path, value }: Value): YamlEdit {
  if (isItemwise(key) && !(value as unknown[] | undefined)?.length) return { path, value: undefined };
  return { path, value: key === "evidence" ? (value as EvidenceFields[]).map(compactEvidence) : value };
}
