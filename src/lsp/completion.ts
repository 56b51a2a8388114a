/** Completion in a record. Keys and vocabularies come from the schema that `check` validates with. */
import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionList,
  type Position,
  Range,
} from "vscode-languageserver";
import type { z } from "zod";
import { describe } from "../../schema/json-schema.ts";
import { meetingSchema } from "../../schema/meeting.ts";
import { decisionSchema, findingSchema } from "../../schema/record.ts";
import { ID_PATTERN } from "../../schema/values.ts";
import { isRecordPath } from "../catalogue/load/load.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { type Cursor, readCursor } from "./cursor.ts";
import type { OpenFile } from "./workspace.ts";

type Schema = z.core.JSONSchema.BaseSchema;

/** The editor asks again as more is typed. */
const MOST_IDS = 200;
/** Free text that a team repeats from record to record. */
const HABITS = ["owner", "milestone", "tags", "provenance"];
/** Ids that are the record's own. */
const OWN_IDS = ["id", "aliases"];

export function completionsAt(file: OpenFile, position: Position): CompletionList | null {
  if (!file.own || !isRecordPath(file.own)) return null;
  const cursor = readCursor(file.document, position);
  const items = cursor.fields ? itemsInFields(file, cursor, cursor.fields) : idsInProse(file, cursor.word);
  return {
    isIncomplete: true,
    items: items.map(({ insertText, typed, ...item }, index) => ({
      ...item,
      sortText: String(index).padStart(4, "0"),
      textEdit: {
        range: Range.create(position.line, position.character - typed.length, position.line, position.character),
        newText: insertText ?? item.label,
      },
    })),
  };
}

/** `typed` is the text before the cursor that it replaces. */
type Item = CompletionItem & { typed: string };

function itemsInFields(file: OpenFile, { word }: Cursor, fields: NonNullable<Cursor["fields"]>): Item[] {
  const { catalogue } = file;
  const { path, value, isQuoted, mayBeKey, siblings, type } = fields;
  const forms = path.reduce(
    (outer, key) => outer.flatMap((each) => formsOf(each.properties?.[key] ?? each.additionalProperties)),
    formsOf(schemaOf(catalogue, type)),
  );
  const field = path.at(-1) ?? "";
  const holdsIds = forms.some(({ pattern }) => pattern === ID_PATTERN.source);
  if (holdsIds) return OWN_IDS.includes(field) ? [] : ids(file, word);

  const keys = mayBeKey ? forms.flatMap(keysOf).filter(({ label }) => !siblings.includes(label)) : [];
  const vocabulary = forms.flatMap(wordsOf);
  const words = vocabulary.length === 0 && HABITS.includes(field) ? wordsInUse(catalogue, field) : vocabulary;
  const meanings = meaningsIn(catalogue);
  const values = [...new Set(words)].map((label) => ({
    label,
    kind: CompletionItemKind.EnumMember,
    detail: meanings.get(label),
    insertText: isQuoted || /^[\p{L}\d][\p{L}\d ./-]*$/u.test(label) ? label : JSON.stringify(label),
  }));
  const offered = [...keys, ...values].map((item) => ({ ...item, typed: value }));
  return vocabulary.length > 0 ? offered : [...offered, ...idsInProse(file, word)];
}

function schemaOf({ config }: Catalogue, type?: string): Schema {
  if (type === "meeting") return describe(meetingSchema);
  return describe(type === "decision" ? decisionSchema(config) : findingSchema(config));
}

/** A list may be written as its one item, so the two are alike here. */
function formsOf(schema: unknown): Schema[] {
  if (typeof schema !== "object" || schema === null) return [];
  const { anyOf = [], items } = schema as Schema;
  return [schema as Schema, ...[...anyOf, items].flatMap(formsOf)];
}

function wordsOf(schema: Schema): string[] {
  if (schema.type === "boolean") return ["true", "false"];
  return (schema.enum ?? [schema.const]).filter((word) => typeof word === "string");
}

function keysOf({ properties = {}, propertyNames }: Schema): CompletionItem[] {
  // An evidence item's short form has its kind for a key.
  const named = [...formsOf(propertyNames), ...formsOf(properties.kind)].flatMap(wordsOf);
  return [...named, ...Object.keys(properties)].map((label) => ({
    label,
    kind: CompletionItemKind.Property,
    detail: formsOf(properties[label])[0]?.description,
    insertText: `${label}: `,
  }));
}

function wordsInUse({ records }: Catalogue, field: string): string[] {
  return records
    .flatMap(({ fields }) => (fields as Record<string, unknown>)[field] ?? [])
    .map(String)
    .sort();
}

function meaningsIn({ config, runtimes }: Catalogue): Map<string, string | undefined> {
  const { severities, statuses, verifications, provenances = [], decisionStatuses } = config;
  const terms = [decisionStatuses, provenances, verifications, statuses, severities].flat();
  return new Map([
    ...runtimes.map(({ name, label }) => [name, label] as const),
    ...terms.map(({ name, meaning }) => [name, meaning] as const),
  ]);
}

/** Only for a word that starts like an id, or every sentence would open a menu. */
function idsInProse(file: OpenFile, word: string): Item[] {
  return /^[A-Z]{2}|^[A-Za-z]+[-\d]/.test(word) ? ids(file, word) : [];
}

function ids({ catalogue, own }: OpenFile, typed: string): Item[] {
  return catalogue.records
    .filter(({ id, source }) => source.path !== own && id.toLowerCase().startsWith(typed.toLowerCase()))
    .slice(0, MOST_IDS)
    .map(({ id, title }) => ({ label: id, kind: CompletionItemKind.Reference, detail: title, typed }));
}
