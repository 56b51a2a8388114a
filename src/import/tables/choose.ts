/** Finds the repeated unit: the best shape, and each other run that belongs with it. */
import { fold, oneOf } from "../../../schema/wording.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { areaOf, findIds } from "../../catalogue/model/ids.ts";
import { type Context, problemAt, refusal } from "../pipeline/draft.ts";
import { formOf, idKey, isRealId } from "./id.ts";
import { findBySubject, isRepeat } from "./join.ts";
import { mostly } from "./mostly.ts";
import { hasCell, type Row, type Run, subjectOf } from "./run.ts";
import { isGuessed, type Scored, scoreRun } from "./score.ts";
import { distanceTo, findSection } from "./sections.ts";
import { reopensIn } from "./words/status.ts";
import { isSameSubject } from "./words/title.ts";

/** The first two are taken. The middle two are asked about. */
export type Verdict = "sure" | "likely" | "unlikely" | "no";

/** The runs of one shape that look alike. */
export interface Candidate {
  unit: string;
  runs: Scored[];
  /** The mean score of their rows. */
  quality: number;
  weight: number;
}

export interface Choice {
  /** In the document's order. A run that lies within one that was taken, or around one, has none. */
  verdicts: Map<Scored, Verdict>;
  /** Best first. */
  candidates: Candidate[];
  best?: Candidate;
}

/** Below this score, nothing says that a row is a finding. From `SURE` on, enough does. */
const LEAST = 1;
export const SURE = 3;
/** A run with this share of another's score looks as much like a register. */
const ALIKE = 0.6;
const MOST_COMPARED = 100;

export function chooseRuns(runs: readonly Run[], context: Context): Choice {
  const { unit = [] } = context.options;
  const { all, included } = applySections(runs, context);
  const possible = all.filter((run) => hasSubject(run) && (run.rows.length > 0 || run.shape.kind === "grid"));
  const candidates = rankCandidates(possible);
  const stated = candidates.filter((candidate) => unit.some((name) => fold(name) === fold(candidate.unit)));
  if (runs[0] && unit.length > 0 && stated.length === 0) {
    const advice = `Use ${oneOf(candidates.map((candidate) => candidate.unit))}.`;
    throw refusal(problemAt(runs[0].origin, `Nothing here has the shape "${unit[0]}". ${advice}`));
  }
  const best = stated[0] ?? candidates.slice(0, 1).find(({ quality }) => quality >= LEAST);

  const taken = new Taken();
  const ofStatedShape = possible.filter(({ shape, isAside }) => !isAside && stated.some(({ unit }) => unit === shape.name));
for (const run of [...included, ...stated.flatMap(({ runs }) => runs), ...ofStatedShape]) taken.add(run, "sure");
  if (best?.runs[0]) taken.add(best.runs[0], "sure");
  const judge = (run: Scored): Verdict => {
    const isRepeated = taken.areRepeatedBy(run);
// In a list that refers to findings, an item with no id refers to some too.
if (isRepeated && run.shape.kind === "list" && !best?.runs.includes(run)) run.rows = run.rows.filter(({ id }) => isRealId(id));
if (isRepeated || isForced(run, context)) return "sure";
    return best && stated.length === 0 ? judgeRun(run, taken, best) : "no";
  };
  const ranked = [...(best?.runs ?? []), ...possible.toSorted((a, b) => b.score - a.score)];
  // The second pass, in the document's order, finds the runs that go on from one that was let in.
  for (const run of [...ranked, ...possible]) if (!taken.overlaps(run)) taken.add(run, judge(run));

  const judged = all.filter((run) => isTaken(taken.verdicts.get(run)) || !taken.overlaps(run));
  return { verdicts: new Map(judged.map((run) => [run, taken.verdicts.get(run) ?? "no"])), candidates, best };
}

export function isTaken(verdict?: Verdict): boolean {
  return verdict === "sure" || verdict === "likely";
}

export function hasSubject({ shape: { columns } }: Run): boolean {
  return columns.length === 0 || columns.some(({ role }) => role === "title" || role === "description");
}

/** Drops the rows that the user has left out, and makes runs of their own of those that the user has asked for. Those displace what they overlap. */
function applySections(runs: readonly Run[], context: Context): { all: Scored[]; included: Scored[] } {
  const asked = new Map<Scored, string>();
  const all = runs.flatMap((run) => {
    const parts = run.rows[0] ? groupBy(run.rows, (row) => findSection(row, context.options)) : [[undefined, []]];
    return [...(parts as Map<string | false | undefined, Row[]>)].flatMap(([section, rows]) => {
      if (section === false) return [];
      const scored = scoreRun({ ...run, rows }, context);
      if (section && hasSubject(run)) asked.set(scored, section);
      return scored;
    });
  });
  const included = [...groupBy(asked.keys(), (run) => asked.get(run) ?? "")].flatMap(([section, within]) => {
    // The heading is a finding itself only if nothing under it could be one.
    const below = within.filter(({ rows: [row] }) => row && distanceTo(section, row) > 0);
    const unit = rankCandidates(below[0] ? below : within)[0]?.unit;
    return within.filter(({ shape }) => shape.name === unit);
  });
  const lines = new Set(included.flatMap(linesOf));
  for (const run of all.filter((each) => !included.includes(each) && lines.size > 0))
    run.rows = run.rows.filter((row) => !linesOf({ rows: [row] }).some((line) => lines.has(line)));
  return { all, included };
}

function rankCandidates(runs: readonly Scored[]): Candidate[] {
  // A run within something that looks as much like a finding is part of that, and "Fix these first" only refers.
  const around: number[] = [];
  const scores = new Map<Scored, number>();
  const ids = new Set(runs.flatMap(({ shape, rows }) => (shape.kind === "list" ? [] : rows.map(({ id }) => id))));
  for (const run of runs) {
    const refers = run.shape.name === "list:id" && mostly(run.rows, ({ id }) => id && ids.has(id));
    const isPart = (around[run.origin.line] ?? 0) >= run.score * ALIKE;
    scores.set(run, refers || isPart ? run.score / 3 : run.score);
    for (const line of linesOf(run)) around[line] = Math.max(around[line] ?? 0, run.isAside ? 0 : run.score);
  }
  const scoreOf = (run: Scored): number => scores.get(run) ?? 0;
  // What a row shows counts for more than how many there are, since bullets outnumber their findings.
  const weigh = (quality: number, rows: number): number => quality ** 2 * Math.log2(1 + rows);

  const candidates = [...groupBy(runs, ({ shape }) => shape.name)].map(([unit, all]): Candidate => {
    all.sort((a, b) => weigh(scoreOf(b), b.rows.length) - weigh(scoreOf(a), a.rows.length));
    const least = scoreOf(all[0] as Scored) * ALIKE;
    const alike = all.filter((run, index) => index === 0 || (!run.isAside && scoreOf(run) >= least));
    const rows = alike.flatMap((run) => run.rows.map(() => scoreOf(run)));
    const quality = rows[0] === undefined ? least / ALIKE : rows.reduce((a, b) => a + b) / rows.length;
    return { unit, runs: alike, quality, weight: weigh(quality, rows.length) };
  });
  return candidates.sort((a, b) => b.weight - a.weight);
}

/** None for a sheet, whose rows can't lie within others. */
function linesOf({ rows }: Pick<Run, "rows">): number[] {
  return rows.flatMap(({ origin: { line }, lastLine = 0 }) =>
    Array.from({ length: lastLine - line + 1 }, (_, at) => line + at),
  );
}

/** The runs that are taken so far. None of them shares a line with another. */
class Taken {
  readonly verdicts = new Map<Scored, Verdict>();
  readonly rows: Row[] = [];
  readonly byId = new Map<string, Row>();
  /** Of the real ids, such as `QU A-1` for `QU-7`. */
  readonly series = new Set<string>();

  readonly #lines = new Set<number>();

  overlaps(run: Scored): boolean {
    return isTaken(this.verdicts.get(run)) || linesOf(run).some((line) => this.#lines.has(line));
  }

  add(run: Scored, verdict: Verdict): void {
    if (this.overlaps(run)) return;
    this.verdicts.set(run, verdict);
    if (!isTaken(verdict)) return;
    for (const line of linesOf(run)) this.#lines.add(line);

    for (const row of run.rows) {
      this.rows.push(row);
      if (row.id && !this.byId.has(idKey(row.id))) this.byId.set(idKey(row.id), row);
      if (row.id && isRealId(row.id) && verdict === "sure") this.series.add(seriesOf(row.id));
    }
  }

  /** A summary table and the sections speak of the same findings. A list of them counts only for a status that they lack. */
  areRepeatedBy({ rows, shape, isUnderRating }: Scored): boolean {
    return mostly(rows, (row) => {
      const earlier = this.byId.get(idKey(row.id));
      if (!earlier || !isRepeat(earlier, row)) return false;
      const addsStatus = (isUnderRating || hasCell(row, "status")) && !hasCell(earlier, "status");
      return shape.kind !== "list" || (addsStatus && isRealId(row.id)) || reopensIn(row.headings[0] ?? "");
    });
  }

  /** A plan or a summary names the same subjects again, or their ids. */
  areRestatedBy({ rows }: Run): boolean {
    const subjects = this.rows.slice(0, MOST_COMPARED).map(subjectOf);
    return mostly(
      rows.slice(0, 10).map(subjectOf),
      (subject) =>
        findIds(subject).some(({ id }) => this.byId.has(idKey(id))) ||
        subjects.some((each) => isSameSubject(each, subject)),
    );
  }

  /** 16 goes on from 15, and 5.1 lies between 4.1 and 6.1. */
  leadsTo(id = ""): boolean {
    const has = (place: RegExp, step: number): boolean =>
      this.byId.has(id.replace(place, (number) => String(Number(number) + step)));
    return has(/\d+$/, -1) || (has(/^\d+(?=-)/, -1) && has(/^\d+(?=-)/, 1));
  }
}

function seriesOf(id: string): string {
  return `${areaOf(id)} ${formOf(id)}`;
}

/** A flag says that a table holds records. */
function isForced(run: Run, { options }: Context): boolean {
  const { kind, columns } = run.shape;
  const isMapped = columns.some(({ label, role }) => options.map?.[label] && /^(?:id|title|description)$/.test(role));
  const flag = run.rows.some(({ id }) => id) ? options.type : options.prefix;
  return kind === "entries" || (kind === "grid" && (isMapped || Boolean(flag && !isGuessed(run))));
}

/** A second run belongs with the best if it goes on with its ids, looks like it, or is a register by itself. */
function judgeRun(run: Scored, taken: Taken, best: Candidate): Verdict {
  const { rows, shape, isAside, isRated, score } = run;
  const [top = run] = best.runs;
  const fresh = rows.flatMap(({ id }) => (id && !taken.byId.has(idKey(id)) ? id : []));
  const isNew = fresh.length >= rows.length / 2;
  const isSameShape = shape.name === best.unit;
  const isSameForm = isNew && taken.rows.some(({ id = "" }) => formOf(id) === formOf(fresh[0] ?? ""));
  const isGood = score >= best.quality * ALIKE || (run.ownScore > 0 && run.ownScore >= top.ownScore * ALIKE);
  const isLabelled = shape.kind === "grid" ? !isGuessed(run) : mostly(rows, ({ sharedLabels }) => sharedLabels);

  if (mostly(rows, ({ id }) => isRealId(id)) || shape.name === "list:id") {
    if (shape.kind === "list" && !isNew && !isSameShape) return "no";
    if (fresh.some((id) => taken.series.has(seriesOf(id)))) return "sure";
    if (isAside) return shape.kind !== "list" && (isRated || isSameForm) ? "unlikely" : "no";
    const isLike = isSameForm && (isSameShape || !top.isRated);
    if (isRated || (isLike && (isGood || run.isUnderRating))) return "sure";
    return isLike || run.isUnderRating || shape.kind === "grid" ? "likely" : "unlikely";
  }
  if (fresh.length === rows.length && taken.leadsTo(fresh[0])) return isAside ? "unlikely" : "sure";
  if (isAside) return isSameShape && (isNew || (isRated && isLabelled)) ? "unlikely" : "no";
  if (isSameShape && (isGood || (run.isUnderRating && top.isUnderRating))) return "sure";
  if (shape.kind !== "list" && rows.every((row) => findBySubject(row, taken.rows.slice(0, MOST_COMPARED))))
    return "sure";
  if (taken.areRestatedBy(run)) return "no";
if (isLabelled && isRated && shape.kind === "sections" && rows.every(({ sharedLabels = 0 }) => sharedLabels > 1)) return "sure";

  // It stands where the findings do, under a heading such as "Low" or "Resolved".
  const isBeside = taken.rows.some(({ headings }) => headings.length === rows[0]?.headings.length);
  if (isBeside && run.isUnderGroup && (run.isUnderRating || shape.kind === top.shape.kind)) return "likely";
  // Beside findings with ids, a table with none is a plan or a summary in other words.
  if (
    shape.kind === "grid"
      ? isGood && (taken.byId.size === 0 ? isLabelled : isSameForm && isRated)
      : isLabelled && isRated
  )
    return "likely";
  return isSameShape || isGood || score >= SURE ? "unlikely" : "no";
}
