/** Finds the repeated unit: the best shape, and each other run that belongs with it. */
import { fold, oneOf } from "../../../schema/wording.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Context, problemAt, refusal } from "../pipeline/draft.ts";
import { isRealId } from "./id.ts";
import { mostly } from "./mostly.ts";
import { isGuessed, linesOf, type Row, type Run } from "./run.ts";
import { ALIKE, type Scored, scoreRun } from "./score.ts";
import { distanceTo, findSection } from "./sections.ts";
import { Taken, type Verdict } from "./taken.ts";

/** The runs of one shape that look alike, best first. */
export interface Candidate {
  unit: string;
  runs: [Scored, ...Scored[]];
  weight: number;
}

export interface Choice {
  /** In the document's order. Every row has one, unless it lies within one that was taken, or around one. */
  verdicts: Map<Scored, Verdict>;
  taken: Scored[];
  /** Best first. */
  candidates: Candidate[];
  best?: Candidate;
}

/** Below this score, nothing says that a row is a finding. */
const LEAST = 1;

export function chooseRuns(runs: readonly Run[], context: Context): Choice {
  const { unit = [] } = context.options;
  const { all, included } = applySections(runs, context);
  const possible = discountParts(all.filter(({ shape }) => shape.hasSubject));
  const candidates = rankCandidates(possible);
  const stated = candidates.filter((candidate) => unit.some((name) => fold(name) === fold(candidate.unit)));
  if (runs[0] && unit[0] && !stated[0]) {
    const advice = `Use ${oneOf(candidates.map((candidate) => candidate.unit))}.`;
    throw refusal(problemAt(runs[0].origin, `Nothing here has the shape "${unit[0]}". ${advice}`));
  }
  const best = stated[0] ?? candidates.slice(0, 1).find(({ runs }) => runs[0].score >= LEAST);

  const taken = new Taken();
  const isStated = (run: Run): boolean => !run.setApart && stated.some(({ unit }) => unit === run.shape.name);
  const seeds = (stated[0] ? stated : [best]).flatMap((candidate) => candidate?.runs[0] ?? []);
  for (const run of [...included, ...seeds, ...possible.filter(isStated)]) taken.add(run, "sure");
  // The second pass, in the document's order, finds the runs that go on from one that was let in.
  for (const run of [...(best?.runs ?? []), ...possible.toSorted((a, b) => b.score - a.score), ...possible]) {
    if (taken.overlaps(run)) continue;
    if (isForced(run, context) || taken.areRepeatedBy(run)) taken.add(run, "sure");
    else if (best && !stated[0]) taken.add(run, taken.judge(run, best.runs[0]));
  }
  const judged = all.flatMap((run) => {
    if (taken.has(run) || !taken.overlaps(run)) return run;
    const rows = run.rows.filter((row) => !taken.overlaps({ ...run, rows: [row] }));
    return rows[0] ? scoreRun({ ...run, rows }, context) : [];
  });
  for (const run of stated[0] ? [] : judged)
    if (!taken.has(run) && taken.areResembledBy(run)) taken.add(run, "unlikely");
  const verdicts = new Map(judged.map((run) => [run, taken.verdicts.get(run) ?? "no"]));
  return { verdicts, taken: judged.filter((run) => taken.has(run)), candidates, best };
}

/** The rows that the user has asked for become runs of their own, and displace what they overlap. */
function applySections(runs: readonly Run[], context: Context): { all: Scored[]; included: Scored[] } {
  const { options } = context;
  const narrowed = (keeps: (row: Row) => boolean): Scored[] =>
    runs.flatMap((run) => {
      const rows = run.rows.filter(keeps);
      return rows[0] || !run.rows[0] ? scoreRun({ ...run, rows }, context) : [];
    });
  const included = (options.includeSection ?? []).flatMap((section) => {
    const within = narrowed((row) => findSection(row, options) === section).filter(({ shape }) => shape.hasSubject);
    // The heading is a finding itself if nothing under it could be one, or it is named as the report shows titles.
    const meant = within.filter(({ rows: [row] }) => row && (distanceTo(section, row) === 0) === section.endsWith("…"));
    const [best] = rankCandidates(meant[0] ? meant : within);
    return within.filter(({ shape }) => shape.name === best?.unit);
  });
  const rows = new Set(included.flatMap((run) => run.rows));
  const lines = new Set([...rows].flatMap(linesOf));
  const others = narrowed(
    (row) => findSection(row, options) !== false && !rows.has(row) && !linesOf(row).some((line) => lines.has(line)),
  );
  const places = new Map(runs.map(({ origin }, at) => [origin, at]));
  const place = ({ origin }: Run): number => places.get(origin) ?? 0;
  return { all: [...included, ...others].sort((a, b) => place(a) - place(b)), included };
}

/** A run within something that looks as much like a finding is part of that, and "Fix these first" only refers. */
function discountParts(runs: Scored[]): Scored[] {
  const ids = new Set(runs.flatMap(({ shape, rows }) => (shape.kind === "list" ? [] : rows.map(({ id }) => id))));
  const around: number[] = [];
  for (const run of runs) {
    const { origin, shape, rows, score } = run;
    const refers = shape.kind === "list" && mostly(rows, ({ id }) => isRealId(id) && ids.has(id));
    if (refers || (around[origin.line] ?? 0) >= score * ALIKE) run.score /= 3;
    for (const line of run.setApart ? [] : rows.flatMap(linesOf)) around[line] = Math.max(around[line] ?? 0, score);
  }
  return runs;
}

function rankCandidates(all: readonly Scored[]): Candidate[] {
  // What a row shows counts for more than how many there are, since bullets outnumber their findings.
  const weigh = (runs: Scored[]): number => {
    const scores = runs.flatMap(({ rows, score }) => rows.map(() => score));
    return (scores.reduce((a, b) => a + b, 0) / (scores.length || 1)) ** 2 * Math.log2(1 + scores.length);
  };
  const candidates = [...groupBy(all, ({ shape }) => shape.name)].map(([unit, ofShape]): Candidate => {
    const [top, ...others] = ofShape.sort((a, b) => weigh([b]) - weigh([a])) as Candidate["runs"];
    const alike = others.filter(({ setApart, score }) => !setApart && score >= top.score * ALIKE);
    return { unit, runs: [top, ...alike], weight: weigh([top, ...alike]) };
  });
  return candidates.sort((a, b) => b.weight - a.weight);
}

/** A flag says that a table holds records. */
function isForced({ shape, rows }: Run, { options }: Context): boolean {
  const { kind, columns } = shape;
  const isMapped = columns.some(({ label, role }) => options.map?.[label] && /^(?:id|title|description)$/.test(role));
  const flag = rows.some(({ id }) => id) ? options.type : options.prefix;
  return kind === "entries" || (kind === "grid" && (isMapped || Boolean(flag && !isGuessed(shape))));
}
