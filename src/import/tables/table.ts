import type { Note, Origin } from "../pipeline/draft.ts";

export interface SourceRow {
  line: number;
  cells: string[];
  /** The row above it that has only a label, and works as a heading. */
  group?: string;
}

/** A table of any format, cut into cells. */
export interface Table {
  origin: Origin;
  /** Plain text. Each is empty when the table has no header. */
  header: string[];
  rows: SourceRow[];
  /** The headings above it, nearest first. */
  headings: string[];
  /** Whether its cells are markdown or plain text. */
  isMarkdown: boolean;
  /** Doubts about its rows, which matter only if it is imported. */
  notes: Note[];
}
