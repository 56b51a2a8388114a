/** What a format hands to the reader: rows of cells under labels. */
import type { Guess, Origin } from "../pipeline/draft.ts";

export interface SourceRow {
  origin: Origin;
  /** As typed, in the order of the table's labels. */
  cells: string[];
  /** The headings above it as plain text, nearest first. */
  headings: string[];
  /** In a document, the last line that it takes up. */
  lastLine?: number;
  /** Words above it or in its headline, for which a closing heading may not hold for it. */
  doubt?: string;
  guess?: Guess;
}

export interface Table {
  origin: Origin;
  /** Plain text. Each is empty when the table has no header. */
  labels: string[];
  rows: SourceRow[];
  markup: "markdown" | "plain";
  /** By column: whether its cells are whole markdown documents, whatever the other cells are. */
  bodies?: boolean[];
  /** Entries are known to be records. A grid may list anything, and has to be judged. */
  shape: "grid" | "entries";
}

export const MARKDOWN_BODY = "Description (markdown)";
/** How a label says that its cells are bodies. */
export const BODY_MARK = / ?\(markdown\)$/i;

export type LabelledText = [label: string, typed: string];

/** A row that brings its own labels, as an issue does. */
export interface Entry extends Omit<SourceRow, "cells"> {
  cells: LabelledText[];
}

/** A label that one entry uses twice gets two columns. */
export function tableOf(entries: readonly Entry[], form: Pick<Table, "markup" | "shape">): Table[] {
  const labels: string[] = [];
  const rows = entries.map((entry) => {
    const cells: string[] = [];
    for (const [label, typed] of entry.cells) {
      const free = labels.findIndex((each, index) => each === label && cells[index] === undefined);
      cells[free < 0 ? labels.push(label) - 1 : free] = typed;
    }
    return { ...entry, cells: Array.from(cells, (typed) => typed ?? "") };
  });
  const bodies = labels.map((label) => BODY_MARK.test(label));
  return rows[0] ? [{ ...form, origin: rows[0].origin, labels, rows, bodies }] : [];
}
