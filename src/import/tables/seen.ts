/** What was taken for a finding, what else might have been, and how sure that is. */
import { count } from "../../../schema/wording.ts";
import { shellWord } from "../../base/text/shell-word.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Context, type Note, quoted, skipped } from "../pipeline/draft.ts";
import type { Question, Seen } from "./answers.ts";
import { ALIKE, byScore } from "./candidates.ts";
import { type Choice, hasSubject } from "./choose.ts";
import { formOf, isRealId } from "./id.ts";
import { type LabelledRow, readConfidentiality, subjectOf } from "./labelled-row.ts";
import { mostly } from "./mostly.ts";
import { isGuessed } from "./registers.ts";
import type { Run } from "./score.ts";

/** From this score on, rows show enough to be findings, such as an id, or a number and a citation. */
const SURE = 3;
const MOST_SECTIONS = 3;
const NOUNS: Record<string, string> = { table: "row", list: "list item", paragraph: "paragraph", caption: "bold line" };

export function describeChoice(
  file: string,
  choice: Choice,
  { options }: Context,
): { seen?: Seen; questions: Question[] } {
  const { best, candidates } = choice;
  if (!best || best.runs[0]?.table.shape === "entries") return { questions: [] };
  const taken = [...groupBy(choice.taken, ({ unit }) => unit)].map(([unit, runs]) => ({ unit, text: describe(runs) }));
  const rival = candidates.find(
    ({ unit, quality, runs }) =>
      taken.every((each) => each.unit !== unit) &&
      (best.quality < SURE || (quality > 0 && (runs[1] ?? runs[0]?.rows[1]))),
  );
  const nextBest = rival && { unit: rival.unit, text: describe(rival.runs) };
  const isWeak =
    !options.unit && best.quality < SURE && best.runs.some((run) => run.table.shape !== "grid" || isGuessed(run));
  const doubts = isWeak ? ["What was taken has few ids, labels or citations to show that it is a finding."] : [];

  const questions = askAboutSections(file, choice, options.includeSection);
  const unlabelled = choice.taken
    .flatMap(({ rows }) => rows)
    .filter(({ parts }) => parts[0].guess?.kind === "maybe-no-finding");
  for (const row of unlabelled.slice(0, MOST_SECTIONS)) {
    const choices = [{ flag: "excludeSection" as const, value: subjectOf(row) }];
    questions.push({ file, about: "unit", text: `Is this no finding? It has no labels: ${show(row)}`, choices });
  }
  if (!options.unit && rival && (isWeak || rival.score >= best.score / 2)) {
    const choices = [rival, ...(taken[1] ? [] : taken)].map(({ unit }) => ({ flag: "unit" as const, value: unit }));
    questions.unshift({ file, about: "unit", text: `Are the findings these instead? ${nextBest?.text}`, choices });
  }
  return { seen: { file, taken, nextBest, doubts }, questions };
}

/** The runs that were nearly taken, and those that were nearly left out. Either answer settles one. */
function askAboutSections(file: string, { taken, others, best }: Choice, included: readonly string[] = []): Question[] {
  const quality = best?.quality ?? 0;
  const known = new Set(taken.flatMap(({ rows }) => rows.map(({ id }) => id).filter(isRealId)));
  const isMissed = (run: Run): boolean =>
    hasSubject(run) &&
    !(isGuessed(run) && !run.rows[0]?.id) &&
    !run.isAside &&
    !run.isGroup &&
    !mostly(run.rows, ({ id }) => known.has(id)) &&
    (run.rows.length > 1 || run.isRated || run.unit === best?.unit) &&
    run.score >= Math.min(quality * ALIKE, run.unit === best?.unit ? SURE / 2 : SURE);
  const formIn = (run?: Run): string => formOf(run?.rows[0]?.id ?? "");
  const [top] = taken.toSorted(byScore);
  const isWeak = (run: Run): boolean =>
    run.score < quality * 0.8 &&
    !run.isRated &&
    (run.ownScore < SURE || formIn(run) !== formIn(top)) &&
    run.heading !== top?.heading &&
    !included.includes(run.heading);

  const ask = (question: string, runs: Run[], flags: ("includeSection" | "excludeSection")[]): Question[] =>
    [...groupBy(runs, ({ heading }) => heading)]
      .filter(([heading]) => heading)
      .slice(0, MOST_SECTIONS)
      .map(([value, alike]) => {
        const text = `${question} Under ${quoted(value)}, ${describe(alike.slice(0, 1))}`;
        return { file, about: "unit", text, choices: flags.map((flag) => ({ flag, value })) };
      });
  // Leaving a section out would also leave out what was taken under it.
  const isAbove = new Set(taken.flatMap(({ rows }) => rows[0]?.parts[0].headings ?? []));
  // Numbers of the same form that nothing else has are part of the run, wherever they stand.
  const numbers = new Set(taken.flatMap(({ rows }) => rows.map(({ id }) => id)));
  const isOfTheRun = ({ unit, rows }: Run): boolean =>
    unit === best?.unit && mostly(rows, ({ id }) => id && !numbers.has(id));
  const missed = others.filter((run) => isMissed(run) || isOfTheRun(run)).sort(byScore);
  return [
    ...ask("Are these findings too?", missed, ["includeSection", "excludeSection"]).map((question) => ({
      ...question,
      choices: question.choices.filter(({ flag, value }) => flag === "includeSection" || !isAbove.has(value)),
    })),
    ...ask("Are these no findings?", taken.filter(isWeak).sort(byScore).reverse(), [
      "excludeSection",
      "includeSection",
    ]),
  ];
}

/** Each table that was left out, or the likeliest shapes if nothing was taken, with the flag that would bring it in. */
export function explainLeftOut({ taken, others, candidates }: Choice): Note[] {
  const hints = candidates.slice(0, taken.length > 0 ? 0 : 2).flatMap(({ unit, runs }) => {
    const message = `${describe(runs)}. If these are the findings, pass --unit ${shellWord(unit)}.`;
    return runs[0] ? skipped(runs[0].table.origin, message) : [];
  });
  const grids = others.filter(({ table, rows }) => table.shape === "grid" && rows.length > 0);
  return [...hints, ...grids.map((run) => skipped(run.table.origin, whyLeftOut(run)))];
}

function whyLeftOut(run: Run): string {
  const names = run.columns.map(({ name }) => name);
  const lengthOf = (at: number): number => run.table.rows.reduce((sum, { cells }) => sum + (cells[at]?.length ?? 0), 0);
  const [wordiest = 0] = [...names.keys()].sort((a, b) => lengthOf(b) - lengthOf(a));
  const [cause, flag] =
    hasSubject(run) && !isGuessed(run)
      ? ["it seems to list something else", `--unit ${shellWord(run.unit)}`]
      : ["none is a title or a description", `--map ${shellWord(`${names[wordiest]}=description`)}`];
  return `A table with the columns ${names.join(", ")}: ${cause}. If it holds the records, pass ${flag}.`;
}

/** `43 headings like 1.1, from "The pool leaks" (line 9) to "Names are cut" (line 480)`. */
function describe(runs: readonly Run[]): string {
  const rows = runs.flatMap((run) => run.rows);
  const [first, last] = [rows[0], rows.at(-1)];
  const like = first?.id ? ` like ${isRealId(first.id) ? first.id : first.id.replaceAll("-", ".")}` : "";
  const amount = count(rows.length, NOUNS[runs[0]?.unit.replace(/:.*/s, "") ?? ""] ?? "heading") + like;
  if (!first || !last) return amount;
  return first === last ? `${amount}: ${show(first)}` : `${amount}, from ${show(first)} to ${show(last)}`;
}

function show(row: LabelledRow): string {
  const [words = ""] = readConfidentiality(row).length > 0 ? [] : subjectOf(row).split("\n");
  return words
    ? `"${words.length > 40 ? `${words.slice(0, 39)}…` : words}" (line ${row.origin.line})`
    : `line ${row.origin.line}`;
}
