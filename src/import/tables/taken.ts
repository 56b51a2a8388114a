/** The runs that are taken so far, and whether one more belongs with them. */
import { findIds } from "../../catalogue/model/ids.ts";
import { formOf, idKey, isRealId, seriesOf } from "./id.ts";
import { findBySubject, isRepeat, pairByPlace } from "./join.ts";
import { mostly } from "./mostly.ts";
import { cellsOf, hasCell, isGuessed, linesOf, type Row, subjectOf } from "./run.ts";
import { ALIKE, type Scored, sum } from "./score.ts";
import { reopensIn } from "./words/status.ts";
import { isSameSubject } from "./words/title.ts";

/** The first two are taken. The middle two are asked about. */
export type Verdict = "sure" | "likely" | "unlikely" | "no";

const MOST_COMPARED = 100;

/** Its place, its shape, the form of its id, and being a section with a status. */
function traitsOf(row: Row): string[] {
  const { id = "", shape, headings } = row;
  const status = shape.kind === "sections" && hasCell(row, "status") ? "status" : [];
  return [`${shape.kind} under ${headings}`, shape.name, id && isRealId(id) ? formOf(id) : [], status].flat();
}

export class Taken {
  readonly verdicts = new Map<Scored, Verdict>();
  readonly #rows: Row[] = [];
  readonly #byId = new Map<string, Row>();
  readonly #series = new Set<string>();
  readonly #lines = new Set<number>();
  readonly #traits = new Set<string>();

  has(run: Scored): boolean {
    return ["sure", "likely"].includes(this.verdicts.get(run) ?? "");
  }

  overlaps(run: Scored): boolean {
    return this.has(run) || run.rows.some((row) => linesOf(row).some((line) => this.#lines.has(line)));
  }

  add(run: Scored, verdict: Verdict): void {
    if (this.overlaps(run)) return;
    // A plan that refers to findings adds none, and its titles are those of their fixes.
    if ((run.shape.kind === "list" || run.setApart) && this.areRepeatedBy(run)) {
      run.rows = run.rows.filter(({ id }) => id);
      for (const cell of run.rows.flatMap((row) => cellsOf(row, "title"))) cell.role = "otherTitle";
    }
    this.verdicts.set(run, verdict);
    for (const row of this.has(run) ? run.rows : []) {
      this.#rows.push(row);
      for (const trait of traitsOf(row)) this.#traits.add(trait);
      for (const line of linesOf(row)) this.#lines.add(line);
      if (row.id && !this.#byId.has(idKey(row.id))) this.#byId.set(idKey(row.id), row);
      if (isRealId(row.id) && verdict === "sure") this.#series.add(seriesOf(row.id));
    }
  }

  /** A summary table and the sections speak of the same findings. A list of them counts only for a status that they lack. */
  areRepeatedBy({ rows, shape, isUnderRating }: Scored): boolean {
    return mostly(rows, (row) => {
      const earlier = this.#byId.get(idKey(row.id));
      if (!earlier || !isRepeat(earlier, row)) return false;
      const addsStatus = (isUnderRating || hasCell(row, "status")) && !hasCell(earlier, "status");
      return shape.kind !== "list" || (isRealId(row.id) && (addsStatus || reopensIn(row.headings[0] ?? "")));
    });
  }

  /** Whatever its score, a run that shares a trait with the findings and says something new is not left out in silence. */
  areResembledBy({ rows, setApart }: Scored): boolean {
    const alike = rows.filter((row) => {
      const showsItself = !setApart || isRealId(row.id) || (row.sharedLabels ?? 0) > 1 || hasCell(row, "status");
      return showsItself && traitsOf(row).some((trait) => this.#traits.has(trait));
    });
    const isNew = (row: Row): boolean => (isRealId(row.id) ? !this.#byId.has(idKey(row.id)) : !this.#restates(row));
    return alike.slice(0, 10).some(isNew);
  }

  /** `best` is the run that was taken first. */
  judge(run: Scored, best: Scored): Verdict {
    const { rows, shape, setApart } = run;
    const sample = this.#rows.slice(0, MOST_COMPARED);
    const fresh = rows.flatMap(({ id }) => (id && !this.#byId.has(idKey(id)) ? id : []));
    const refers = shape.name === "list:id" && shape.name !== best.shape.name && fresh.length < rows.length / 2;
    if (refers) return "no";
    if (fresh.some((id) => this.#series.has(seriesOf(id)))) return "sure";
    if (fresh.length === rows.length && rows[0] && this.#leadsTo(rows[0])) return setApart ? "unlikely" : "sure";
    if (setApart === "stray") return "unlikely";

    const points = this.#likeness(run, best, fresh);
    if (setApart) return points >= 5 && shape.kind !== "list" ? "unlikely" : "no";
    if (!fresh.some(isRealId) && shape.name !== best.shape.name) {
      if (shape.kind !== "list" && (pairByPlace(best.rows, rows) || rows.every((row) => findBySubject(row, sample))))
        return "sure";
      if (mostly(rows.slice(0, 10), (row) => this.#restates(row))) return "no";
    }
    const isLoneOddity = !rows[1] && !fresh[0] && shape.kind === "sections" && shape.name !== best.shape.name;
    if (points >= 4) return points >= 5 && !isLoneOddity ? "sure" : "likely";
    return points >= 3 ? "unlikely" : "no";
  }

  /** Points for looking like the findings, and for being a register by itself. */
  #likeness(run: Scored, best: Scored, fresh: readonly string[]): number {
    const { rows, shape, score, ownScore } = run;
    const { headings = [] } = rows[0] ?? {};
    const sample = this.#rows.slice(0, MOST_COMPARED);
    const isNew = fresh.length >= rows.length / 2;
    const hasIds = isNew && fresh.some(isRealId);
    const isSameForm = isNew && sample.some(({ id = "" }) => formOf(id) === formOf(fresh[0] ?? ""));
    const isGrid = shape.kind === "grid";
    // Beside findings with ids, a table with none is a plan or a summary in other words.
    const isPlan = isGrid && this.#byId.size > 0 && !hasIds && !isSameForm;
    const isLabelled = isGrid ? !isPlan && !isGuessed(shape) : mostly(rows, (row) => row.sharedLabels);
    const isAsDeep = sample.some((row) => row.headings.length === headings.length);
    const isBeside = isAsDeep && run.isUnderGroup;
    const isRatedAlike = rows.some((row) => hasCell(row, "severity")) || (run.isUnderRating && best.isUnderRating);
    return sum([
      [shape.name === best.shape.name && (isSameForm || !hasIds), ownScore > 0 || best.ownScore < 3 ? 3 : 2],
      [hasIds, isGrid ? 3 : 1],
      [!isPlan && (score >= best.score * ALIKE || (ownScore > 0 && ownScore >= best.ownScore * ALIKE)), 2],
      [isLabelled, isGrid ? 2 : 1],
      // A box or a tick alone is as often on a plan, or on praise.
      [run.isRated && (isLabelled || isSameForm || hasIds), 3],
      [isBeside, run.isUnderRating ? 4 : 3],
      [isAsDeep && shape.kind === best.shape.kind && isRatedAlike, 1],
    ]);
  }

  /** A plan or a summary names the same subjects again, or their ids. */
  #restates(row: Row): boolean {
    const [subject, sample] = [subjectOf(row), this.#rows.slice(0, MOST_COMPARED)];
    const isTaken = ({ id }: { id: string }): boolean => this.#byId.has(idKey(id));
    return findIds(subject).some(isTaken) || sample.some((each) => isSameSubject(subjectOf(each), subject));
  }

  /** 16 goes on from 15, and 5.1 lies between 4.1 and 6.1. A 3.1 beside 3, and not under it, was put in later. */
  #leadsTo({ id = "", headings }: Row): boolean {
    if (/^\d+-1$/.test(id) && this.#byId.get(id.slice(0, -2))?.headings.join() === headings.join()) return true;
    const has = (place: RegExp, step: number): boolean =>
      this.#byId.has(id.replace(place, (number) => String(Number(number) + step)));
    return has(/\d+$/, -1) || (has(/^\d+(?=-)/, -1) && has(/^\d+(?=-)/, 1));
  }
}
