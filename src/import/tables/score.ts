/** How much a run of like things looks like a register, by signs that need next to no language. */
import { basename } from "node:path";
import { isOpen } from "../../catalogue/model/status.ts";
import type { Context } from "../pipeline/draft.ts";
import { isRealId } from "./id.ts";
import { mostly } from "./mostly.ts";
import { cellsOf, hasCell, isGuessed, type Row, type Run, ratingHeadings } from "./run.ts";
import { TICK } from "./words/closing.ts";
import { isAside, isSentence, namesAGroup, namesFindings } from "./words/sections.ts";
import { isRating, severityInHeading } from "./words/severity.ts";
import { statusUnder } from "./words/status.ts";

export interface Scored extends Run {
  /** The mean over its rows, of what they show themselves. An id alone gives 3. */
  ownScore: number;
  /** With what its columns and the headings above it add. */
  score: number;
  /** Most of its rows state their own severity or status. */
  isRated: boolean;
  /** It stands under a heading such as "Low" or "Resolved". */
  isUnderRating: boolean;
  /** Under one of those, or one such as "Storage bugs". */
  isUnderGroup: boolean;
}

/** A run with this share of another's score looks as much like a register. */
export const ALIKE = 0.6;
/** What is left of the score of a run that is set apart. */
const DISCOUNT = 0.3;
const SAMPLE = 50;
const CITATION = /\w[\w-]\.[a-z]{1,6}\b(:\d|#L\d)?/g;

export function scoreRun(run: Run, { catalogue: { config }, options }: Context): Scored {
  const { shape, origin } = run;
  const rows = run.rows.slice(0, SAMPLE);
  const { headings = [] } = rows[0] ?? {};
  const groups = ratingHeadings({ headings }).filter((heading) => !isSentence(heading.replace(/\(.*/, ""), 6));
  // "Open questions" has a status too, and is no group of findings.
  const { status, heading = "" } = statusUnder(config, groups, options.status) ?? {};
  const isByStatus = status !== undefined && (!isOpen(config, status) || namesAGroup(heading));
  const isUnderRating = isByStatus || groups.some(severityInHeading);
  const isUnderGroup = groups
    .slice(0, 1)
    .some((name) => name === headings[0] && (namesAGroup(name) || TICK.test(name)));
  const isAbout = isLegend(run) || isAside(shape.kind === "grid" ? groups : headings.slice(0, -1), shape.kind);
  const setApart = isAbout ? "aside" : run.setApart;

  const ownScore = rows.reduce((total, row) => total + scoreRow(row), 0) / (rows.length || 1);
  const shared = sum([
    [isUnderRating, 1.5],
    [[...headings, basename(origin.file)].some(namesFindings), 1],
    [shape.kind === "grid" && !isGuessed(shape), 1],
    [shape.columns.some(({ label }) => namesFindings(`${label}s`)), 1],
  ]);
  const score = (ownScore + shared) * (setApart ? DISCOUNT : 1);
  const isRated = mostly(rows, (row) => hasSeverity(row) || cellsOf(row, "status").some(({ rank }) => rank === 0));
  return { ...run, setApart, ownScore, score, isRated, isUnderRating, isUnderGroup };
}

function scoreRow(row: Row): number {
  const { id, shape, cells, headline = "", sharedLabels = 0 } = row;
  const citations = cells.flatMap(({ typed }) => [...typed.slice(0, 1000).matchAll(CITATION)]);
  return sum([
    [id || /^\W*\d{4}-\d\d-\d\d/.test(headline), shape.name === "list:1" ? 0.25 : 1],
    // "PART 1" is a number with a word before it.
    [isRealId(id) && !shape.name.endsWith("-1"), 2],
    [hasSeverity(row), 2.5],
    [hasCell(row, "status"), 1.5],
    [citations[0], citations.some(([, line]) => line) ? 1.5 : 0.75],
    [sharedLabels, Math.min(sharedLabels, 3) * 0.75],
    [headline && hasCell(row, "description") && isSentence(cellsOf(row, "title", "description")[0]?.typed ?? ""), 0.75],
  ]);
}

export function sum(signs: [isShown: unknown, weight: number][]): number {
  return signs.reduce((total, [isShown, weight]) => total + (isShown ? weight : 0), 0);
}

function hasSeverity(row: Row): boolean {
  return hasCell(row, "severity") || cellsOf(row, "extra").some(({ typed }) => isRating(typed));
}

/** A tally or a legend has a row for each severity, not for each finding. */
function isLegend({ shape: { columns }, rows }: Run): boolean {
  return (
    ["severity", "status"].includes(columns[0]?.role ?? "") &&
    new Set(rows.map(({ cells }) => cells[0]?.typed)).size === rows.length &&
    !columns.some(({ label }) => namesFindings(`${label}s`)) &&
    !rows.some((row) => row.id || hasCell(row, "evidence", "title"))
  );
}
