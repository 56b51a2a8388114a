/** The readings of a document, best first. Each is the runs of one shape that look alike. */
import { groupBy } from "../../catalogue/model/group.ts";
import { idKey, isRealId } from "./id.ts";
import { mostly } from "./mostly.ts";
import type { Run } from "./score.ts";

export interface Candidate {
  unit: string;
  runs: Run[];
  /** The mean score of their rows. */
  quality: number;
  score: number;
}

/** Below this score, nothing says that a row is a finding. */
export const LEAST_SCORE = 1;
/** A run with this share of another's score looks as much like a register. */
export const ALIKE = 0.6;
/** Only the best few can win, so only those are compared. */
const MOST_COMPARED = 10;

export function rankCandidates(all: readonly Run[]): Candidate[] {
  const candidates = [...groupBy(all, ({ unit }) => unit).values()].map(toCandidate).sort(byScore);
  const leading = candidates.slice(0, MOST_COMPARED);
  const parts = leading.filter((inner) => leading.some((outer) => outer !== inner && isPartOf(inner, outer)));
  for (const part of parts) part.score /= 8;
  return candidates.sort(byScore);
}

export function byScore(a: { score: number }, b: { score: number }): number {
  return b.score - a.score;
}

/** What a row shows counts for more than how many there are, since bullets outnumber their findings. */
function weigh(quality: number, rows: number): number {
  return quality ** 2 * Math.log2(1 + rows);
}

function toCandidate(all: Run[]): Candidate {
  const top = all.reduce((a, b) => (weigh(b.score, b.rows.length) > weigh(a.score, a.rows.length) ? b : a));
  const isAlike = ({ score, ownScore }: Run): boolean =>
    score >= Math.min(LEAST_SCORE, top.score) &&
    (score >= top.score * ALIKE || (ownScore > 0 && ownScore >= top.ownScore * ALIKE));
  const runs = all.filter((run) => run === top || (!run.isAside && !run.isGroup && isAlike(run)));
  const rows = runs.reduce((total, run) => total + run.rows.length, 0);
  const quality = runs.reduce((total, run) => total + run.score * run.rows.length, 0) / (rows || 1);
  return { unit: top.unit, runs, quality, score: weigh(quality, rows) };
}

/** It stands within something that looks as much like a finding, or is a list such as "Fix these first". */
function isPartOf(inner: Candidate, outer: Candidate): boolean {
  const rowsOf = ({ runs }: Candidate) => runs.flatMap(({ rows }) => rows);
  const idsOf = (candidate: Candidate) =>
    new Set(rowsOf(candidate).flatMap(({ id }) => (isRealId(id) ? idKey(id) : [])));
  const [own, ids] = [idsOf(inner), idsOf(outer)];
  if (inner.unit === "list:id" && own.size <= ids.size && mostly([...own], (id) => ids.has(id))) return true;
  if (outer.quality < inner.quality * 0.75) return false;
  const lines = new Set(outer.runs.flatMap(linesOf));
  return mostly(rowsOf(inner), ({ origin }) => lines.has(origin.line));
}

/** None for a sheet, whose rows can't lie within others. */
export function linesOf({ rows }: Run): number[] {
  return rows.flatMap(({ origin: { line }, parts: [{ lastLine = 0 }] }) =>
    Array.from({ length: lastLine - line + 1 }, (_, at) => line + at),
  );
}
