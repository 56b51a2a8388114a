/** How much a run of like things looks like a register, by signs that need next to no language. */
import { basename } from "node:path";
import { isOpen } from "../../catalogue/model/status.ts";
import type { Context } from "../pipeline/draft.ts";
import { isRealId } from "./id.ts";
import { mostly } from "./mostly.ts";
import { RANK } from "./names.ts";
import { cellsOf, hasCell, type Row, type Run, ratingHeadings, remarksOf } from "./run.ts";
import { TICK } from "./words/closing.ts";
import { isAside, isSentence, namesAGroup, namesFindings } from "./words/sections.ts";
import { isRating, severityInHeading } from "./words/severity.ts";
import { statusUnder } from "./words/status.ts";

export interface Scored extends Run {
  /** The mean over its rows. An id alone gives 3, and so do a number, a sentence and a cited line. */
  score: number;
  /** Without what the headings above it add. */
  ownScore: number;
  /** Most of its rows state their own severity or status. */
  isRated: boolean;
  /** A heading above it gives a severity or a status. */
  isUnderRating: boolean;
  /** It does that, names faults or has a sign. */
  isUnderGroup: boolean;
}

/** What is left of the score of a chapter, or of a run under a heading such as "Next steps". */
const DISCOUNT = 0.3;
const SAMPLE = 50;
const CITATION = /\w[\w-]\.[a-z]{1,6}\b(:\d|#L\d)?/g;

export function scoreRun(run: Run, { catalogue, options }: Context): Scored {
  const { shape, origin } = run;
  const rows = run.rows.slice(0, SAMPLE);
  const headings = rows[0]?.headings ?? [];
  const groups = ratingHeadings({ headings }).filter((heading) => !isSentence(heading.replace(/\(.*/, ""), 6));
  // "Open questions" has a status too, and is no group of findings.
  const { status, heading = "" } = statusUnder(catalogue.config, groups, options.status) ?? {};
  const isUnderRating =
    groups.some(severityInHeading) || Boolean(status && (!isOpen(catalogue.config, status) || namesAGroup(heading)));
  const isGrid = shape.kind === "grid";
  const aside = run.isAside || isLegend(run) || isAside(isGrid ? groups : headings.slice(0, -1), shape.kind);
  const shared = sum([
    [isUnderRating, 1.5],
    [[...headings, basename(origin.file)].some(namesFindings), 1],
    [isGrid && !isGuessed(run), 1],
    [shape.columns.some(({ label }) => namesFindings(`${label}s`)), 1],
  ]);
  const ownScore = rows.reduce((total, row) => total + scoreRow(row), 0) / (rows.length || 1);
  const isRated = mostly(rows, (row) => hasSeverity(row) || cellsOf(row, "status").some(({ rank }) => rank === 0));
  const [nearest = ""] = headings;
  const isUnderGroup =
    namesAGroup(nearest) || (/^\p{Extended_Pictographic}/u.test(nearest) && (TICK.test(nearest) || isUnderRating));
  const score = (shared + ownScore) * (aside ? DISCOUNT : 1);
  return { ...run, score, ownScore, isAside: aside, isRated, isUnderRating, isUnderGroup };
}

function scoreRow(row: Row): number {
  const { id, shape, cells, headline = "", sharedLabels = 0 } = row;
  const citations = cells.flatMap(({ typed }) => [...typed.slice(0, 1000).matchAll(CITATION)]);
  return sum([
    [id || /^\W*\d{4}-\d\d-\d\d/.test(headline), shape.name === "list:1" ? 0.25 : 1],
    [isRealId(id) && !shape.name.endsWith("-1"), 2],
    [hasSeverity(row), 2.5],
    [hasCell(row, "status"), 1.5],
    [citations[0], 0.75],
    [citations.some(([, line]) => line), 0.75],
    [sharedLabels, Math.min(sharedLabels, 3) * 0.75],
    [headline && hasCell(row, "description") && isSentence(cellsOf(row, "title", "description")[0]?.typed ?? ""), 0.75],
  ]);
}

function sum(signs: [isShown: unknown, weight: number][]): number {
  return signs.reduce((total, [isShown, weight]) => total + (isShown ? weight : 0), 0);
}

function hasSeverity(row: Row): boolean {
  return hasCell(row, "severity") || (row.shape.kind === "grid" && remarksOf(row).some(({ typed }) => isRating(typed)));
}

/** No label says which column holds the words. */
export function isGuessed({ shape }: Run): boolean {
  return shape.columns.some(({ rank }) => rank === RANK.guessed);
}

/** A tally or a legend has a row for each severity, not for each finding. */
function isLegend({ shape: { columns }, rows }: Run): boolean {
  const isByValue = ["severity", "status"].includes(columns[0]?.role ?? "");
  return (
    isByValue &&
    new Set(rows.map(({ cells }) => cells[0]?.typed)).size === rows.length &&
    !columns.some(({ label }) => namesFindings(`${label}s`)) &&
    !rows.some((row) => row.id || hasCell(row, "evidence", "title"))
  );
}
