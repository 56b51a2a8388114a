/** A row whose cells know what they hold. */
import { bodyFromCell, bodyFromPlain, plainText } from "../formats/markdown/text.ts";
import { isRestriction } from "../pipeline/confidential.ts";
import type { Origin, RecordType } from "../pipeline/draft.ts";
import type { Role } from "./names.ts";
import { BODY_MARK, type LabelledText, type SourceRow, type Table } from "./table.ts";

export interface LabelledCell {
  label: string;
  role: Role;
  typed: string;
  /** Plain text, for a field. Empty when the cell says nothing. */
  text: string;
  /** For a body. */
  markdown(): string;
}

export interface LabelledRow {
  origin: Origin;
  type: RecordType;
  table: Table;
  /** As the source gives it, which may be a bare number. */
  id?: string;
  /** Of two that hold the same, the one with the better label comes first. */
  cells: LabelledCell[];
  /** The rows that it was made from: one, or a summary's row and a section. */
  parts: [SourceRow, ...SourceRow[]];
  /** `findings export` wrote it, so its words are the catalogue's own. */
  isExported: boolean;
}

const NOTHING = /^(?:[-–—]|n\/a)?$/i;
/** In these, a dash may be what the writer meant. */
const FREE_TEXT: Role[] = ["title", "description", "resolution", "extra", "byRuntime"];

export function labelCell(label: string, role: Role, typed: string, markup: Table["markup"] | "body"): LabelledCell {
  if (markup === "body")
    return { label: label.replace(BODY_MARK, ""), role, typed, text: typed.trim(), markdown: () => typed };
  if (!FREE_TEXT.includes(role) && NOTHING.test(typed)) return { label, role, typed, text: "", markdown: () => "" };
  if (markup === "plain") return { label, role, typed, text: typed, markdown: () => bodyFromPlain(typed) };
  return { label, role, typed, text: plainText(typed), markdown: () => bodyFromCell(typed) };
}

export function filledCells({ cells }: Pick<LabelledRow, "cells">, role: Role): LabelledCell[] {
  return cells.filter((cell) => cell.role === role && cell.text);
}

export function hasCell({ cells }: LabelledRow, ...roles: Role[]): boolean {
  return cells.some(({ role, text }) => text && roles.includes(role));
}

/** The words that name it. */
export function subjectOf(row: LabelledRow): string {
  return (filledCells(row, "title")[0] ?? filledCells(row, "description")[0])?.text.slice(0, 200) ?? "";
}

/** The labelled values that fill no field. One of them may be a status under a label that isn't known as one. */
export function remarksIn({ cells, parts }: LabelledRow): LabelledText[] {
  const unread = cells.filter(({ role, text }) => text && (role === "extra" || role === "section"));
  const lines = parts.flatMap(({ remarks = [] }) => remarks);
  return [
    ...unread.map(({ label, text }): LabelledText => [label, text]),
    ...lines.map(([label, typed]): LabelledText => [label, plainText(typed.slice(0, 200))]),
  ];
}

/** What a row says of who may see it. Our own export holds only what the catalogue has already. */
export function readConfidentiality(row: LabelledRow): string[] {
  const tags = filledCells(row, "tags").map(({ label, text }): LabelledText => [label, text]);
  const others = row.isExported ? [] : [...remarksIn(row), ...tags].filter((field) => isRestriction(...field));
  return [...filledCells(row, "confidential").map(({ text }) => text), ...others.map((field) => field.join(": "))];
}
