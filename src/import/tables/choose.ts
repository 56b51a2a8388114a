/** Finds the repeated unit: the best runs of one shape, and any other that has ids or labels of its own. */

import { fold, oneOf } from "../../../schema/wording.ts";
import { areaOf } from "../../catalogue/model/ids.ts";
import { isOpen } from "../../catalogue/model/status.ts";
import { type Context, problemAt, refusal } from "../pipeline/draft.ts";
import { ALIKE, byScore, type Candidate, LEAST_SCORE, linesOf, rankCandidates } from "./candidates.ts";
import { formOf, idKey, isRealId } from "./id.ts";
import { filledCells, hasCell, type LabelledRow, subjectOf } from "./labelled-row.ts";
import { mostly } from "./mostly.ts";
import { isGuessed, readRegister } from "./registers.ts";
import { type Run, scoreRun } from "./score.ts";
import { isUnder, type Table } from "./table.ts";
import { mentionsClosing } from "./words/closing.ts";
import { reopensIn, statusUnder } from "./words/status.ts";
import { isSameSubject } from "./words/title.ts";

export interface Choice {
  /** In the document's order. */
  taken: Run[];
  /** Those that lie outside all that was taken. */
  others: Run[];
  candidates: Candidate[];
  best?: Candidate;
}

export function chooseRuns(tables: readonly Table[], context: Context): Choice {
  const { unit = [], includeSection = [], excludeSection = [] } = context.options;
  const all = tables.map((table) => {
    const rows = table.rows.filter((row) => !excludeSection.some((section) => isUnder(row, section)));
    return scoreRun(readRegister({ ...table, rows }, context), context);
  });
  const runs = all.filter((run) => hasSubject(run) && (run.rows.length > 0 || run.table.shape === "grid"));
  const candidates = rankCandidates(runs);
  const stated = candidates.filter((candidate) => unit.some((name) => fold(name) === fold(candidate.unit)));
  if (tables[0] && unit.length > 0 && stated.length === 0) {
    const advice = `Use ${oneOf(candidates.map((candidate) => candidate.unit))}.`;
    throw refusal(problemAt(tables[0].origin, `Nothing here has the shape "${unit[0]}". ${advice}`));
  }
  const isEnough = ({ quality, runs }: Candidate): boolean =>
    quality >= LEAST_SCORE || runs.some((run) => run.table.shape === "grid" && !isGuessed(run));
  const [best, ...alsoStated] = stated.length > 0 ? stated : candidates.slice(0, 1).filter(isEnough);

  const taken = new Taken();
  for (const run of [best, ...alsoStated].flatMap((candidate) => candidate?.runs ?? [])) taken.add(run);
  const ranked = runs.toSorted(byScore);
  for (const section of includeSection) {
    const within = ranked.filter(
      (run) => !taken.overlaps(run) && run.rows.some(({ parts }) => isUnder(parts[0], section)),
    );
    for (const run of within) if (run.unit === within[0]?.unit) taken.add(run);
  }
  // A second pass finds the runs that go on from one that the first let in.
  for (const run of [...ranked, ...ranked]) {
    if (taken.overlaps(run)) continue;
    const isSecondKind = best && stated.length === 0 && standsAlone(run, taken, best.quality);
    if (isSecondKind || isForced(run, context) || repeats(run, taken, context)) taken.add(run);
  }
  return {
    taken: runs.filter((run) => taken.runs.has(run)),
    others: all.filter((run) => !taken.overlaps(run)),
    candidates,
    best,
  };
}

export function hasSubject({ columns }: Run): boolean {
  return columns.some(({ role }) => role === "title" || role === "description");
}

/** The runs that are taken so far. None of them shares a line with another. */
class Taken {
  readonly runs = new Set<Run>();
  readonly byId = new Map<string, LabelledRow>();
  readonly series = new Set<string>();
  /** The forms of the ids that surely are findings. */
  readonly forms = new Set<string>();
  readonly #lines = new Set<number>();

  overlaps(run: Run): boolean {
    return this.runs.has(run) || linesOf(run).some((line) => this.#lines.has(line));
  }

  add(run: Run): void {
    if (this.overlaps(run)) return;
    this.runs.add(run);
    for (const line of linesOf(run)) this.#lines.add(line);
    for (const row of run.rows) {
      if (row.id) this.byId.set(idKey(row.id), row);
      if (!row.id || !isRealId(row.id)) continue;
      this.series.add(areaOf(row.id));
      if (run.isRated || this.runs.size === 1) this.forms.add(formOf(row.id));
    }
  }
}

/** A flag says that a table holds records. */
function isForced(run: Run, { options }: Context): boolean {
  const { table, rows, columns } = run;
  const isMapped = columns.some(
    ({ name, role }) => options.map?.[name] && ["id", "title", "description"].includes(role),
  );
  const flag = rows.some(({ id }) => id) ? options.type : options.prefix;
  return table.shape === "entries" || (table.shape === "grid" && (isMapped || Boolean(flag && !isGuessed(run))));
}

/** A summary table and the sections speak of the same findings. A list of them counts only for a status that they lack. */
function repeats({ rows, table, heading }: Run, { byId }: Taken, { catalogue, options }: Context): boolean {
  const { status } = statusUnder(catalogue.config, [heading], options.status) ?? {};
  const isClosing = status && !isOpen(catalogue.config, status);
  return mostly(rows, (row) => {
    const earlier = byId.get(idKey(row.id));
    const isSure = isRealId(row.id) && (row.id === earlier?.id || table.shape !== earlier?.table.shape);
    if (!earlier || !(isSure || isSameSubject(subjectOf(row), subjectOf(earlier)))) return false;
    return (
      table.shape !== "list" ||
      reopensIn(heading) ||
      ((isClosing || hasCell(row, "status")) && !hasCell(earlier, "status"))
    );
  });
}

/** Whether a run has ids or labels of its own, or goes on counting where another stops. */
function standsAlone(run: Run, { byId, series, forms }: Taken, bestQuality: number): boolean {
  const { rows, isRated, table } = run;
  const fresh = rows.flatMap(({ id }) => (id && !byId.has(idKey(id)) ? id : []));
  const isGood = run.score >= bestQuality * ALIKE;
  if (mostly(rows, ({ id }) => isRealId(id))) {
    if (table.shape === "list" && fresh.length < rows.length / 2) return false;
    const alike = fresh.filter((id) => forms.has(formOf(id)));
    const isRegister = isRated || isGood || table.shape === "grid" || (table.shape === "sections" && alike.length > 1);
    return alike.some((id) => series.has(areaOf(id))) || (!run.isAside && !run.isGroup && isRegister);
  }
  if (run.isAside) return false;
  if (fresh.length === rows.length && fitsTheCount(fresh[0] ?? "", byId)) return true;
  if (run.isGroup) return false;
  if (table.shape !== "grid") return mostly(rows, hasOwnLabels) && (isRated || isGood || byId.size === 0);
  // Beside findings with ids, a table with none is a plan or a summary in other words.
  if (byId.size === 0) return isGood && !isGuessed(run) && (isRated || run.score > run.ownScore);
  return isGood && isRated && series.size === 0 && fresh.length > 0;
}

/** 16 goes on from 15, and 5.1 lies between 4.1 and 6.1. */
function fitsTheCount(id: string, taken: ReadonlyMap<string, unknown>): boolean {
  const has = (place: RegExp, step: number): boolean =>
    taken.has(id.replace(place, (number) => String(Number(number) + step)));
  return has(/\d+$/, -1) || (has(/^\d+(?=-)/, -1) && has(/^\d+(?=-)/, 1));
}

/** "Sign-off: resolved" only says that something is done. */
function hasOwnLabels(row: LabelledRow): boolean {
  const isUnclosed = filledCells(row, "status").some(({ text }) => !mentionsClosing(text));
  return Boolean(row.parts[0].sharedLabels) && (isUnclosed || hasCell(row, "severity", "evidence"));
}
