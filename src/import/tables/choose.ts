/** Finds the repeated unit: the best run of one shape, and any other that has ids or labels of its own. */
import { fold, oneOf } from "../../../schema/wording.ts";
import { shellWord } from "../../base/text/shell-word.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Context, type Note, problemAt, refusal, skipped, unsure } from "../pipeline/draft.ts";
import type { Question, Seen } from "./answers.ts";
import { idKey, isRealId, seriesOf } from "./id.ts";
import { mostly } from "./mostly.ts";
import { readRegister, wordsOf } from "./registers.ts";
import { type Run, scoreRun } from "./score.ts";
import { describe, describeChoice } from "./seen.ts";
import type { SourceRow, Table } from "./table.ts";
import { mentionsClosing } from "./words/closing.ts";
import { reopensIn, statusUnder } from "./words/status.ts";
import { isSameSubject } from "./words/title.ts";

/** The runs of one shape that read as one register. */
export interface Candidate {
  unit: string;
  runs: Run[];
  /** The mean score of their rows. */
  quality: number;
  score: number;
}

/** Below this score, nothing says that a row is a finding. */
const LEAST_SCORE = 1;

export function chooseRuns(
  tables: readonly Table[],
  context: Context,
): { registers: Run[]; notes: Note[]; columns: string[]; seen?: Seen; questions: Question[] } {
  const { unit = [], includeSection = [], excludeSection = [] } = context.options;
  const all = tables.map((table) => scoreRun(readRegister(withoutSections(table, excludeSection), context), context));
  const runs = all.filter(({ hasSubject, rows, table }) => hasSubject && (rows.length > 0 || table.shape === "grid"));
  const candidates = rankCandidates(runs);
  const stated = candidates.filter((candidate) => unit.some((name) => fold(name) === fold(candidate.unit)));
  const best =
    stated.length > 0
      ? stated
      : candidates.slice(0, 1).filter(({ quality, runs }) => quality >= LEAST_SCORE || runs[0]?.table.shape === "grid");

  refuseUnknownNames(tables, candidates, context);

  const choice = new Choice();
  for (const run of best.flatMap((candidate) => candidate.runs)) choice.take(run);
  const byScore = runs.toSorted((a, b) => b.score - a.score);
  for (const section of includeSection) {
    const within = byScore.filter((run) => !choice.overlaps(run) && run.rows.some((row) => isUnder(row, section)));
    for (const run of within.filter(({ unit }) => unit === within[0]?.unit)) choice.take(run);
  }
  const quality = best[0]?.quality ?? Number.POSITIVE_INFINITY;
  // A second pass finds the runs that go on from one that the first let in.
  for (const run of [...byScore, ...byScore]) {
    const joins =
      isForced(run, context) ||
      repeats(run, choice, context) ||
      (stated.length === 0 && standsAlone(run, choice, quality));
    if (joins) choice.take(run);
  }

  const registers = runs.filter((run) => choice.runs.has(run));
  const others = all.filter((run) => !choice.overlaps(run) && run.rows.length > 0);
  const notes = [
    ...[...includeSection, ...excludeSection]
      .filter((section) => !tables.some(({ rows }) => rows.some((row) => isUnder(row, section))))
      .flatMap((section) => tables.slice(0, 1).map(({ origin }) => unsure(origin, `No heading here is "${section}".`))),
    ...registers.flatMap((run) => run.notes),
    ...candidates
      .slice(0, registers.length > 0 ? 0 : 2)
      .map(({ unit, runs }) =>
        skipped(
          (runs[0] as Run).table.origin,
          `${describe(runs)}. If these are the findings, pass --unit ${shellWord(unit)}.`,
        ),
      ),
    ...others.filter(({ table }) => table.shape === "grid").map((run) => skipped(run.table.origin, whyLeftOut(run))),
  ];
  const columns = [...new Set(all.flatMap((run) => run.columns.map(({ name }) => name)))];
  return { registers, notes, columns, ...describeChoice({ registers, others, candidates, best: best[0] }, context) };
}

/** A name that is mistyped would otherwise be passed over in silence. */
function refuseUnknownNames(tables: readonly Table[], candidates: readonly Candidate[], { options }: Context): void {
  const units = candidates.map(({ unit }) => unit);
  const [unit] = options.unit ?? [];
  if (unit && tables[0] && !options.unit?.some((name) => units.some((each) => fold(each) === fold(name))))
    throw refusal(
      problemAt({ ...tables[0].origin, line: 1 }, `Nothing here has the shape "${unit}". Use ${oneOf(units)}.`),
    );
}

/** The runs that are taken so far. None of them shares a line with another. */
class Choice {
  readonly runs = new Set<Run>();
  readonly series = new Set<string>();
  /** The rows' words, by id or number. */
  readonly subjects = new Map<string, string>();
  readonly #lines = new Set<number>();

  overlaps(run: Run): boolean {
    return this.runs.has(run) || linesOf(run).some((line) => this.#lines.has(line));
  }

  take(run: Run): void {
    if (this.overlaps(run)) return;
    this.runs.add(run);
    for (const line of linesOf(run)) this.#lines.add(line);
    for (const [id, subject] of subjectsOf(run)) {
      this.subjects.set(idKey(id), subject);
      if (isRealId(id)) this.series.add(seriesOf(id));
    }
  }
}

function linesOf({ rows }: Run): number[] {
  return rows.flatMap(({ origin: { line }, lastLine = 0 }) =>
    Array.from({ length: lastLine - line + 1 }, (_, at) => line + at),
  );
}

function subjectsOf(run: Run): [id: string, subject: string][] {
  return run.rows.flatMap(({ cells }, index): [string, string][] => {
    const id = run.ids?.[index];
    return id ? [[id, wordsOf(run, cells)]] : [];
  });
}

function realIdsOf({ ids = [] }: Run): string[] {
  return ids.filter(isRealId).map(idKey);
}

function isUnder({ headings, lead = "" }: SourceRow, section: string): boolean {
  const words = (text: string): string => fold(text.replace(/[^\p{L}\p{N}]/gu, ""));
  return [...headings, lead.split("\n", 1).join()].some((heading) => words(heading) === words(section));
}

function withoutSections(table: Table, sections: readonly string[]): Table {
  return { ...table, rows: table.rows.filter((row) => !sections.some((section) => isUnder(row, section))) };
}

/** Best first. What a row shows counts for more than how many there are, since bullets outnumber their findings. */
function rankCandidates(all: readonly Run[]): Candidate[] {
  const candidates = [...groupBy(all, ({ unit }) => unit)].map(([unit, alike]): Candidate => {
    const weigh = (quality: number, rows: number): number => quality ** 2 * Math.log2(1 + rows);
    const top = alike.reduce((a, b) => (weigh(b.score, b.rows.length) > weigh(a.score, a.rows.length) ? b : a));
    const isAlike = ({ score, ownScore, isAside }: Run): boolean =>
      !isAside &&
      score >= Math.min(LEAST_SCORE, top.score) &&
      (score >= top.score * 0.6 || (ownScore > 0 && ownScore >= top.ownScore * 0.6));
    const runs = alike.filter((run) => run === top || isAlike(run));
    const rows = runs.reduce((sum, run) => sum + run.rows.length, 0);
    const quality = runs.reduce((sum, run) => sum + run.score * run.rows.length, 0) / (rows || 1);
    return { unit, runs, quality, score: weigh(quality, rows) };
  });
  const leading = candidates.sort((a, b) => b.score - a.score).slice(0, 10);
  for (const outer of leading) {
    const lines = new Set(outer.runs.flatMap(linesOf));
    const isInside = ({ runs }: Candidate): boolean =>
      mostly(
        runs.flatMap(({ rows }) => rows),
        ({ origin }) => lines.has(origin.line),
      );
    // What stands within something that looks as much like a finding is a part of it.
    for (const inner of leading)
      if (inner !== outer && outer.quality >= inner.quality * 0.75 && isInside(inner)) inner.score /= 4;
    // "Fix these first" only points at some of the findings.
    const ids = new Set(outer.runs.flatMap(realIdsOf));
    for (const list of leading.filter(({ unit }) => unit === "list:id" && unit !== outer.unit)) {
      const own = [...new Set(list.runs.flatMap(realIdsOf))];
      if (own.length <= ids.size && mostly(own, (id) => ids.has(id)))
        list.score = Math.min(list.score, outer.score / 4);
    }
  }
  return candidates.sort((a, b) => b.score - a.score);
}

/** A flag says that a table holds records. */
function isForced({ table, ids, columns }: Run, { options }: Context): boolean {
  const isMapped = columns.some(
    ({ name, role }) => options.map?.[name] && ["id", "title", "description"].includes(role),
  );
  return (
    table.shape === "entries" || (table.shape === "grid" && (isMapped || Boolean(ids ? options.type : options.prefix)))
  );
}

/** A summary table and the sections speak of the same findings. A list that names them adds something only if it has a status that they lack. */
function repeats(run: Run, { subjects, runs }: Choice, { catalogue, options }: Context): boolean {
  const isKnown = ([id, subject]: [string, string]): boolean =>
    subjects.has(idKey(id)) && (isRealId(id) || isSameSubject(subject, subjects.get(idKey(id)) ?? ""));
  const [heading = ""] = run.rows[0]?.headings ?? [];
  const states = (each: Run): boolean => each.columns.some(({ role }) => role === "status");
  const hasStatus = states(run) || statusUnder(catalogue.config, [heading], options.status)?.status;
  const hasNews =
    run.table.shape !== "list" ||
    reopensIn(heading) ||
    (hasStatus && ![...runs].some((each) => each.table.shape !== "list" && states(each)));
  return Boolean(hasNews) && subjectsOf(run).filter(isKnown).length > run.rows.length / 2;
}

/** Whether a run has ids or labels of its own, or goes on counting where another stops. */
function standsAlone(run: Run, { subjects, series }: Choice, bestQuality: number): boolean {
  const ids = subjectsOf(run).map(([id]) => id);
  const fresh = ids.filter((id) => !subjects.has(idKey(id)));
  const isGood = run.score >= bestQuality * 0.6;
  if (run.isAside || mostly(run.rows, ({ isGroup }) => isGroup)) return false;
  if (ids.filter(isRealId).length > run.rows.length / 2) {
    const isOfSeries = fresh.some((id) => series.has(seriesOf(id)));
    const isNew = fresh.length >= ids.length / 2 || run.table.shape !== "list";
    return isNew && (isOfSeries || run.isRated || isGood || run.table.shape === "grid");
  }
  const previous = ids[0]?.replace(/\d+$/, (number) => String(Number(number) - 1));
  if (previous && fresh.length === ids.length && subjects.has(previous)) return true;
  // Beside findings with ids, a table with none is a plan or a summary in other words.
  if (run.table.shape === "grid" && ids.length > 0)
    return run.isRated && isGood && series.size === 0 && fresh.length > 0;
  if (run.table.shape === "grid") return subjects.size === 0 && isGood && (run.isRated || run.score > run.ownScore);
  // "Sign-off: resolved" only says that something is done.
  const isLabel = (role = "", text = ""): boolean =>
    text !== "" && (role === "severity" || role === "evidence" || (role === "status" && !mentionsClosing(text)));
  const isLabelled = mostly(
    run.rows,
    ({ cells, sharedLabels }) => sharedLabels && cells.some((text, at) => isLabel(run.columns[at]?.role, text)),
  );
  return isLabelled && (run.isRated || isGood || subjects.size === 0);
}

/** With the flag that would bring it in. */
function whyLeftOut({ columns, rows, ids, hasSubject, unit }: Run): string {
  const table = `A table with the columns ${columns.map(({ name }) => name).join(", ")}`;
  if (hasSubject)
    return `${table}: ${ids ? "it seems to list something else" : "none holds ids"}. If it holds the records, pass --unit ${shellWord(unit)}.`;
  const lengthOf = (at: number): number => rows.reduce((sum, { cells }) => sum + (cells[at]?.length ?? 0), 0);
  const [wordiest = 0] = [...columns.keys()].sort((a, b) => lengthOf(b) - lengthOf(a));
  return `${table}: none is a title or a description. If it holds records, pass --map ${shellWord(`${columns[wordiest]?.name}=description`)}.`;
}
