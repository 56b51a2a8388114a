/** The one form that every register is brought into: rows of labelled cells. */
import type { Guess, Origin } from "../pipeline/draft.ts";

export interface SourceRow {
  origin: Origin;
  /** As typed, in the order of the table's labels. */
  cells: string[];
  /** The headings above it as plain text, nearest first. */
  headings: string[];
  /** The last line that it takes up, if that is not its first. */
  lastLine?: number;
  /** Words above it or in its headline, for which a closing heading may not hold for it. */
  doubt?: string;
  /** Why it is not done with, whatever its status says. */
  denial?: string;
  /** Its own text, without that of any sections within it. */
  lead?: string;
  /** Its labelled lines and tags that fill no cell. */
  remarks?: LabelledText[];
  /** How many of its labels the others of its shape have too. */
  sharedLabels?: number;
  /** It seems to be a chapter. */
  isGroup?: boolean;
  /** What was guessed in making a row of it. */
  guess?: Guess;
}

/** A title such as "Critical path audit" is over everything, and so rates nothing, unless it stands alone. */
export function ratingHeadings({ headings }: Pick<SourceRow, "headings">): string[] {
  return headings.length > 1 ? headings.slice(0, -1) : headings;
}

/** Whether a row stands under this heading, or is that heading. Case, signs and spacing don't count. */
export function isUnder({ headings, lead = "" }: SourceRow, section: string): boolean {
  const lettersOf = (text = ""): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return [...headings, lead.split("\n", 1)[0]].some((heading) => lettersOf(heading) === lettersOf(section));
}

/** The labels of the remarks that have none in the source. */
export const UNLABELLED = {
  sign: "the sign before the title",
  end: "the end of the title",
  above: "the heading above",
};

export function isUnlabelled(label: string): boolean {
  return Object.values(UNLABELLED).includes(label);
}

export interface Table {
  origin: Origin;
  /** Plain text. Each is empty when the table has no header. */
  labels: string[];
  rows: SourceRow[];
  /** How its cells are written. */
  markup: "markdown" | "plain";
  /** By column: whether its cells are whole markdown documents, whatever the other cells are. */
  bodies?: boolean[];
  /** Entries are known to be records. The other shapes may list anything, and have to be judged. */
  shape: "grid" | "sections" | "list" | "entries";
  /** The name of its rows' shape for `--unit`. A grid goes by its labels. */
  unit?: string;
}

export const MARKDOWN_BODY = "Description (markdown)";
/** How a label says that its cells are bodies. */
export const BODY_MARK = / ?\(markdown\)$/i;

export type LabelledText = [label: string, typed: string];

/** A row that brings its own labels, as a section, a list item or an issue does. */
export interface Entry extends Omit<SourceRow, "cells"> {
  cells: LabelledText[];
}

/** A label that one entry uses twice gets two columns. */
export function tableOf(entries: readonly Entry[], form: Pick<Table, "markup" | "shape" | "unit">): Table[] {
  const labels: string[] = [];
  const rows = entries.map((entry) => {
    const cells: string[] = [];
    for (const [label, typed] of entry.cells) {
      const free = labels.findIndex((each, index) => each === label && cells[index] === undefined);
      cells[free < 0 ? labels.push(label) - 1 : free] = typed;
    }
    return { ...entry, cells: Array.from(cells, (typed) => typed ?? "") };
  });
  return rows[0]
    ? [{ ...form, origin: rows[0].origin, labels, rows, bodies: labels.map((label) => BODY_MARK.test(label)) }]
    : [];
}
