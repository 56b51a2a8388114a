/** How much a run of like things looks like a register, by signs that need next to no language. */
import { basename } from "node:path";
import { findCitations } from "../../catalogue/model/cite.ts";
import type { Context } from "../pipeline/draft.ts";
import { GUESSED } from "./columns.ts";
import { isRealId } from "./id.ts";
import { mostly } from "./mostly.ts";
import type { Role } from "./names.ts";
import { type Register, wordsOf } from "./registers.ts";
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
  subjectColumn: 1,
  ratedHeading: 1.5,
  namedHeading: 1,
};
const MOST_LABELS = 3;
/** What is left of the score of a chapter, or of a run under a heading such as "Next steps". */
const DISCOUNT = 0.3;
/** A run is judged by this many of its rows. */
const SAMPLE = 50;

export interface Run extends Register {
  /** The name of its shape, for `--unit`. */
  unit: string;
  /** The mean score of its rows, by what they show themselves. */
  ownScore: number;
  /** With what the headings above them add. */
  score: number;
  isAside: boolean;
  /** Most of its rows state their own severity or status. */
  isRated: boolean;
  hasSubject: boolean;
}

export function scoreRun(register: Register, { catalogue, options }: Context): Run {
  const { table, columns, ids } = register;
  const rows = register.rows.slice(0, SAMPLE);
  const isGrid = table.shape === "grid";
  const subject = columns.find(({ role }) => role === "title") ?? columns.find(({ role }) => role === "description");
  const states = (cells: string[], role: Role): boolean =>
    columns.some((column, at) => column.role === role && cells[at]);
  const hasRatings = columns.some(({ role, usual }) => role === "extra" && mostly([...usual], isRating));

  const scores = rows.map(({ cells, lead = cells.join(" | "), sharedLabels = 0, isGroup }, index) => {
    const id = ids?.[index];
    const citations = findCitations(lead.slice(0, 3000));
    const signs: [unknown, number][] = [
      [id, isRealId(id) && !table.unit?.endsWith("-1") ? WEIGHT.id : WEIGHT.number],
      [states(cells, "severity") || hasRatings, WEIGHT.severity],
      [states(cells, "status"), WEIGHT.status],
      [citations[0], citations.some(({ start }) => start) ? WEIGHT.citedLine : WEIGHT.citedFile],
      [true, Math.min(sharedLabels, MOST_LABELS) * WEIGHT.label],
      [!isGrid && states(cells, "description") && isSentence(wordsOf(register, cells)), WEIGHT.sentence],
      [isGrid && subject?.rank !== GUESSED, WEIGHT.subjectColumn],
      [isGrid && columns.some(({ name }) => namesFindings(`${name}s`)), WEIGHT.subjectColumn],
    ];
    return signs.reduce((sum, [shows, weight]) => sum + (shows ? weight : 0), 0) * (isGroup ? DISCOUNT : 1);
  });

  const headings = rows[0]?.headings ?? [];
  const groups = ratingHeadings({ headings }).filter((heading) => !isSentence(heading, 7));
  const isUnderRating = groups.some(severityInHeading) || statusUnder(catalogue.config, groups, options.status)?.status;
  const isNamed = [...headings, basename(table.origin.file)].some(namesFindings);
  const inherited = (isUnderRating ? WEIGHT.ratedHeading : 0) + (isNamed ? WEIGHT.namedHeading : 0);
  // A tally or a legend has a row for each severity, not for each finding.
  const isTally =
    isGrid &&
    !ids &&
    ["severity", "status"].includes(columns[0]?.role ?? "") &&
    columns[0]?.usual.size === 0 &&
    subject?.name.toLowerCase() === "description" &&
    !columns.some(({ role }) => role === "evidence");
  const aside = isTally || isAside(headings.length > 1 ? headings.slice(0, -1) : isGrid ? headings : [], table.shape);
  const discount = aside ? DISCOUNT : 1;
  const ownScore = (discount * scores.reduce((sum, each) => sum + each, 0)) / (scores.length || 1);
  return {
    ...register,
    unit: table.unit ?? ["table", table.labels.slice(0, 3).filter(Boolean).join(",")].filter(Boolean).join(":"),
    ownScore,
    score: ownScore + inherited * (mostly(rows, ({ isGroup }) => isGroup) ? DISCOUNT : discount),
    isAside: aside,
    isRated: hasRatings || mostly(rows, ({ cells }) => states(cells, "severity") || states(cells, "status")),
    hasSubject: Boolean(subject),
  };
}
