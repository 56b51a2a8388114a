/** The words that a field takes in one catalogue, for a shell, an editor or an agent to choose from. */
import { z } from "zod";
import { UNRATED } from "../../schema/config.ts";
import { DECISION_FIELDS, FIELDS, type Field, type Kind, type RecordType } from "../../schema/fields.ts";
import { GUESS_KINDS } from "../../schema/guesses.ts";
import { list } from "../../schema/values.ts";
import type { Catalogue } from "../catalogue/model/model.ts";

export interface Word {
  name: string;
  meaning?: string;
}

/** Free text that a team repeats from record to record. */
const HABITS = ["owner", "milestone", "tags", "provenance", "inProgress"];

export function wordsNamed(names: Iterable<string>): Word[] {
  return Array.from(names, (name) => ({ name }));
}

/** All that a field of this kind may hold, or none if it may hold anything. */
export function vocabulary({ config }: Catalogue, kind: Kind): Word[] {
  const vocabularies: Partial<Record<Kind, Word[]>> = {
    severity: [...config.severities.filter(({ name }) => name !== UNRATED), { name: UNRATED }],
    status: config.statuses,
    decisionStatus: config.decisionStatuses,
    verification: config.verifications,
    provenances: config.provenances,
    runtimes: wordsNamed(Object.keys(config.runtimes ?? {})),
    guesses: wordsNamed(GUESS_KINDS),
    flag: wordsNamed(["true", "false"]),
  };
  return vocabularies[kind] ?? [];
}

/** A decision describes some fields in its own way. */
export function fieldsOf(type: RecordType): Record<string, Field> {
  return type === "decision" ? { ...FIELDS, ...DECISION_FIELDS } : FIELDS;
}

export function recordIds({ records }: Catalogue): Word[] {
  return records.map(({ id, title }) => ({ name: id, meaning: title }));
}

/** A field's vocabulary, or else what other records have there. */
export function likelyValues(catalogue: Catalogue, type: RecordType, name: string): Word[] {
  const words = vocabulary(catalogue, fieldsOf(type)[name]?.kind ?? "prose");
  if (name === "runtimes") return catalogue.runtimes.map(({ name, label }) => ({ name, meaning: label }));
  if (words.length > 0 || !HABITS.includes(name)) return words;
  return wordsNamed(new Set(catalogue.records.flatMap(({ fields }) => Reflect.get(fields, name) ?? []).sort()));
}

/** A tool's argument that offers these words. The command checks it, and also takes labels and other spellings. */
export function oneWord(words: readonly Word[], description = "") {
  const names = [...new Set(words.map(({ name }) => name))];
  const word = names.length > 0 ? z.string().meta({ enum: names }) : z.string();
  return word.optional().describe(description);
}

export function anyWords(words: readonly Word[], description = "") {
  return list(oneWord(words).unwrap()).optional().describe(description);
}

export function meaningsOf(words: readonly Word[]): string {
  return words.flatMap(({ name, meaning }) => (meaning ? `${name}: ${meaning}` : [])).join(" ");
}
