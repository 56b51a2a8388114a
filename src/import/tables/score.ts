/** How much a run of like things looks like a register, by signs that need next to no language. */
import { basename } from "node:path";
import { findCitations } from "../../catalogue/model/cite.ts";
import type { Context } from "../pipeline/draft.ts";
import { isRealId } from "./id.ts";
import { hasCell, type LabelledRow, subjectOf } from "./labelled-row.ts";
import { mostly } from "./mostly.ts";
import { isGuessed, type Register } from "./registers.ts";
import { ratingHeadings } from "./table.ts";
import { isAside, isSentence, namesFindings } from "./words/sections.ts";
import { isRating, severityInHeading } from "./words/severity.ts";
import { statusUnder } from "./words/status.ts";

/** What each sign adds to the score of a row that shows it. */
const WEIGHT = {
  id: 3,
  number: 1,
  severity: 2.5,
  status: 1.5,
  citedLine: 1.5,
  citedFile: 0.75,
  label: 0.75,
  sentence: 0.75,
  knownColumn: 1,
  ratedHeading: 1.5,
  namedHeading: 1,
};
const MOST_LABELS = 3;
/** What is left of the score of a chapter, or of a run under a heading such as "Next steps". */
const DISCOUNT = 0.3;
/** A run is judged by this many of its rows. */
const SAMPLE = 50;

/** A table, or the headings, paragraphs or items of one shape under one heading. */
export interface Run extends Register {
  /** The name of its shape, for `--unit`. */
  unit: string;
  /** The heading that it stands under. */
  heading: string;
  /** The mean score of its rows, by what they show themselves. */
  ownScore: number;
  /** With what the headings above them add. */
  score: number;
  /** It is a legend, or stands under a heading such as "Next steps". */
  isAside: boolean;
  /** Its rows seem to be chapters. */
  isGroup: boolean;
  /** Most of its rows state their own severity or status. */
  isRated: boolean;
}

export function scoreRun(register: Register, { catalogue, options }: Context): Run {
  const { table, columns } = register;
  const rows = register.rows.slice(0, SAMPLE);
  const headings = rows[0]?.parts[0].headings ?? [];
  const hasRatings = columns.some(({ role, usual }) => role === "extra" && mostly([...usual], isRating));
  const byColumns = sum([
    [hasRatings, WEIGHT.severity],
    [table.shape === "grid" && !isGuessed(register), WEIGHT.knownColumn],
    [table.shape === "grid" && columns.some(({ name }) => namesFindings(`${name}s`)), WEIGHT.knownColumn],
  ]);
  const groups = ratingHeadings({ headings }).filter((heading) => !isSentence(heading, 7));
  const byHeadings = sum([
    [
      groups.some(severityInHeading) || statusUnder(catalogue.config, groups, options.status)?.status,
      WEIGHT.ratedHeading,
    ],
    [[...headings, basename(table.origin.file)].some(namesFindings), WEIGHT.namedHeading],
  ]);

  const below = table.shape === "grid" ? ratingHeadings({ headings }) : headings.slice(0, -1);
  const aside = isLegend(register) || isAside(below, table.shape);
  const isGroup = mostly(rows, ({ parts }) => parts[0].isGroup);
  const isNameless = isGuessed(register) && !rows[0]?.id;
  const discount = aside || isGroup ? DISCOUNT : isNameless ? 2 * DISCOUNT : 1;
  const own = byColumns + rows.reduce((total, row) => total + scoreRow(row), 0) / (rows.length || 1);
  return {
    ...register,
    unit: table.unit ?? `table:${table.labels.slice(0, 3).join()}`.replace(/:,*$/, ""),
    heading: headings[0] ?? "",
    ownScore: own * discount,
    score: own * discount + byHeadings * (aside || isGroup ? DISCOUNT : 1),
    isAside: aside,
    isGroup,
    isRated: hasRatings || mostly(rows, (row) => hasCell(row, "severity", "status")),
  };
}

function scoreRow(row: LabelledRow): number {
  const [{ cells, lead = cells.join(" | "), sharedLabels = 0 }] = row.parts;
  const citations = findCitations(lead.slice(0, 3000));
  return sum([
    // "PART 1" is a number with a word before it.
    [row.id, isRealId(row.id) && !row.table.unit?.endsWith("-1") ? WEIGHT.id : WEIGHT.number],
    [!row.id && /^\W*\d{4}-\d\d-\d\d/.test(lead), WEIGHT.number],
    [hasCell(row, "severity"), WEIGHT.severity],
    [hasCell(row, "status"), WEIGHT.status],
    [citations[0], citations.some(({ start }) => start) ? WEIGHT.citedLine : WEIGHT.citedFile],
    [sharedLabels, Math.min(sharedLabels, MOST_LABELS) * WEIGHT.label],
    [row.table.shape !== "grid" && hasCell(row, "description") && isSentence(subjectOf(row)), WEIGHT.sentence],
  ]);
}

function sum(signs: [isShown: unknown, weight: number][]): number {
  return signs.reduce((total, [isShown, weight]) => total + (isShown ? weight : 0), 0);
}

/** A tally or a legend has a row for each severity, not for each finding. */
function isLegend({ columns: [first], rows }: Register): boolean {
  const isByValue = (first?.role === "severity" || first?.role === "status") && first.usual.size === 0;
  const describes = ({ cells }: LabelledRow): boolean => cells.some(({ label }) => /^description$/i.test(label));
  return isByValue && rows.every((row) => !row.id && describes(row) && !hasCell(row, "evidence", "title"));
}
