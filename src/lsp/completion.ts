/** Completion in a record: its keys, the words that a field takes, and ids. */
import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionList,
  type Position,
  Range,
} from "vscode-languageserver";
import { EVIDENCE_KINDS, evidenceItem } from "../../schema/evidence.ts";
import { fieldNames, findField, type RecordType, RUNTIME_FIELDS } from "../../schema/fields.ts";
import { isRecordPath } from "../catalogue/load/read-files.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { fieldsOf, likelyValues, type Word, wordsNamed } from "../commands/vocabulary.ts";
import { readCursor } from "./cursor.ts";
import { lineText } from "./positions.ts";
import type { OpenFile } from "./workspace.ts";

/** The editor asks again as more is typed. */
const MOST_IDS = 200;

/** `typed` is the text before the cursor that it replaces. */
type Item = CompletionItem & { typed: string };

export function completionsAt(file: OpenFile, position: Position): CompletionList | null {
  if (!file.own || !isRecordPath(file.own)) return null;
  const { line, character } = position;
  const items = itemsAt(file, position).map(({ insertText, typed, ...item }, index) => ({
    ...item,
    sortText: String(index).padStart(4, "0"),
    textEdit: {
      range: Range.create(line, character - typed.length, line, character),
      newText: insertText ?? item.label,
    },
  }));
  return { isIncomplete: true, items };
}

function itemsAt({ catalogue, own, document }: OpenFile, position: Position): Item[] {
  const [word = ""] = /(?<![\w-])[\w-]*$/.exec(lineText(document, position.line).slice(0, position.character)) ?? [];
  const ids = catalogue.records
    .filter(({ id, source }) => source.path !== own && id.toLowerCase().startsWith(word.toLowerCase()))
    .slice(0, MOST_IDS)
    .map(({ id, title }) => ({ label: id, kind: CompletionItemKind.Reference, detail: title, typed: word }));
  // Only for a word that starts like an id, or every sentence would open a menu.
  const mentions = /^[A-Z]{2}|^[A-Za-z]+[-\d]/.test(word) ? ids : [];
  const fields = readCursor(document.getText(), document.offsetAt(position));
  if (!fields || fields.type === "meeting") return mentions;
  const { path, typed, isQuoted, mayBeKey, siblings } = fields;
  const field = findField(path.join("."));
  if (field?.kind === "id" || field?.kind === "ids") return field.inverse ? ids : [];

  const type = fields.type === "decision" ? "decision" : "finding";
  const missing = mayBeKey ? keysAt(catalogue, type, path).filter(({ name }) => !siblings.includes(name)) : [];
  const keys = missing.map(({ name, meaning }) => {
    return { label: name, kind: CompletionItemKind.Property, detail: meaning, insertText: `${name}: `, typed };
  });
  const values = valuesAt(catalogue, type, path).map(({ name, meaning }) => {
    const insertText = isQuoted || /^[\p{L}\d][\p{L}\d ./-]*$/u.test(name) ? name : JSON.stringify(name);
    return { label: name, kind: CompletionItemKind.EnumMember, detail: meaning, insertText, typed };
  });
  return [...keys, ...values, ...(values.length > 0 ? [] : mentions)];
}

function keysAt(catalogue: Catalogue, type: RecordType, [top, ...below]: string[]): Word[] {
  const described = (names: string[]): Word[] =>
    names.map((name) => ({ name, meaning: fieldsOf(type)[name]?.description }));
  if (!top) return described(["type", ...fieldNames(type)]);
  if (top === "byRuntime" && below.length === 0) return likelyValues(catalogue, type, "runtimes");
  if (top === "byRuntime" && below.length === 1) return described(RUNTIME_FIELDS);
  if (top !== "evidence" || below.length > 0) return [];
  // An item's short form has its kind for a key.
  const longForm = Object.entries(evidenceItem.out.out.shape).map(([name, part]) => ({
    name,
    meaning: part.description,
  }));
  return [...wordsNamed(EVIDENCE_KINDS), ...longForm];
}

function valuesAt(catalogue: Catalogue, type: RecordType, path: string[]): Word[] {
  const field = (path[0] === "byRuntime" ? path.slice(2) : path).join(".");
  if (field === "type") return wordsNamed(["finding", "decision"]);
  if (field === "evidence.kind") return wordsNamed(EVIDENCE_KINDS);
  return [...wordsNamed(field === "runtimes" ? ["all"] : []), ...likelyValues(catalogue, type, field)];
}
