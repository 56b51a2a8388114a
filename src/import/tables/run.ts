/** What the reader works on: runs of like rows, whose cells know what they hold. A row may be a section or an item too. */
import { bodyFromCell, bodyFromPlain, plainText } from "../formats/markdown/text.ts";
import { isRestriction } from "../pipeline/confidential.ts";
import type { Context, Draft, Note, Origin, RecordType } from "../pipeline/draft.ts";
import { type Column, RANK, type Role } from "./names.ts";
import type { SourceRow, Table } from "./table.ts";

/** What the rows of a run have in common. */
export interface Shape {
  /** As `--unit` takes it. */
  name: string;
  kind: Table["shape"] | "sections" | "list";
  type: RecordType;
  /** A table's. */
  columns: Column[];
  /** Its rows have a title or a description. */
  hasSubject: boolean;
  /** `findings export` wrote it, so its words are the catalogue's own. */
  isExported?: boolean;
}

export interface Row extends Omit<SourceRow, "cells"> {
  shape: Shape;
  /** As the source gives it, which may be a bare number. */
  id?: string;
  cells: Cell[];
  /** The heading or first line of a section or an item. */
  headline?: string;
  /** How many of its labels the others of its shape have too. */
  sharedLabels?: number;
  /** The rows that speak of the same finding, and whose cells it has gained. */
  repeats?: Row[];
  /** The row at its place in a summary, or the section at its place, if nothing else ties the two. */
  twin?: Row;
}

/** A table, or the headings, paragraphs or items of one shape under one heading. */
export interface Run {
  origin: Origin;
  shape: Shape;
  rows: Row[];
  notes?: Note[];
  /** Its rows seem to be chapters or parts such as "Next steps", or they stray from a run whose labels they lack. */
  setApart?: "aside" | "stray";
}

/** In these, a dash may be what the writer meant. */
const FREE_TEXT: Role[] = ["title", "description", "resolution", "extra", "byRuntime"];

export class Cell implements Column {
  readonly label: string;
  role: Role;
  readonly rank: number;
  readonly typed: string;
  readonly markup: Table["markup"] | "body";
  #text?: string;

  constructor({ label, role, rank }: Column, typed: string, markup: Cell["markup"]) {
    this.label = label;
    this.role = role;
    this.rank = rank;
    this.typed = FREE_TEXT.includes(role) || markup === "body" ? typed : typed.replace(/^(?:[-–—]|n\/a)$/i, "");
    this.markup = markup;
  }

  /** Plain text, for a field. It is lazy, since most runs of a document are never taken. */
  get text(): string {
    this.#text ??= this.markup === "markdown" ? plainText(this.typed) : this.typed.trim();
    return this.#text;
  }

  /** For a body. */
  get markdown(): string {
    if (this.markup === "body") return this.typed;
    return this.markup === "plain" ? bodyFromPlain(this.typed) : bodyFromCell(this.typed);
  }
}

/** No label says which column holds the words. */
export function isGuessed({ columns }: Shape): boolean {
  return columns.some(({ rank }) => rank === RANK.guessed);
}

/** None for a sheet, whose rows can't lie within others. */
export function linesOf({ origin: { line }, lastLine = 0 }: Row): number[] {
  return Array.from({ length: lastLine - line + 1 }, (_, at) => line + at);
}

/** The filled cells with one of these roles. */
export function cellsOf({ cells }: Pick<Row, "cells">, ...roles: Role[]): Cell[] {
  return cells.filter(({ role, typed }) => roles.includes(role) && typed.trim());
}

export function hasCell(row: Pick<Row, "cells">, ...roles: Role[]): boolean {
  return cellsOf(row, ...roles).length > 0;
}

/** The cells that fill no field. One of them may be a status under a label that isn't known as one. */
export function remarksOf(row: Row): Cell[] {
  return cellsOf(row, "extra", "section", "remark");
}

/** The labels of cells that have none in the source. They are worded for a question. */
export const UNLABELLED = {
  sign: "the sign before the title",
  legend: "the legend",
  end: "the end of the title",
  above: "the heading above",
  within: "the heading within",
  boxes: "the list below",
};

export function isUnlabelled(label: string): boolean {
  return Object.values(UNLABELLED).includes(label);
}

/** The row, and those that were joined to it. */
export function partsOf(row: Row): Row[] {
  return [row, ...(row.repeats ?? [])];
}

/** The words that name it. */
export function subjectOf(row: Row): string {
  return (cellsOf(row, "title")[0] ?? cellsOf(row, "description")[0])?.text.slice(0, 200) ?? "";
}

/** A title such as "Critical path audit" is over everything, and so rates nothing, unless it stands alone. */
export function ratingHeadings({ headings }: Pick<Row, "headings">): string[] {
  return headings.length > 1 ? headings.slice(0, -1) : headings;
}

/** What a row says of who may see it. Our own export holds only what the catalogue has already. */
export function readConfidentiality(row: Row): string[] {
  const others = row.shape.isExported ? [] : [...remarksOf(row), ...cellsOf(row, "tags")];
  return [
    ...cellsOf(row, "confidential").map(({ text }) => text),
    ...others
      .filter((cell) => isRestriction(cell.label, cell.typed.replace(/[*`]/g, "").trim()))
      .map(({ label, text }) => `${label}: ${text}`),
  ];
}

/** A row, and the draft that is being made of it. */
export interface RowReader extends Context {
  row: Row;
  draft: Draft & Required<Pick<Draft, "links" | "guesses">>;
  cells(...roles: Role[]): Cell[];
  /** Into `extra`. `undefined` says that the source has nothing under that key. */
  keep(key: string, value: string | undefined): void;
  doubt(message: string): void;
  /** Notes a value whose meaning only the user knows. */
  ask(field: "status" | "severity", text: string): void;
}
