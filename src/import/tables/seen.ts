/** What was taken for a finding, what else might have been, and how sure that is. */
import { count } from "../../../schema/wording.ts";
import { shellWord } from "../../base/text/shell-word.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Context, type Note, quoted, skipped } from "../pipeline/draft.ts";
import type { Offer, Question, Seen } from "./answers.ts";
import { type Choice, hasSubject, isTaken, SURE, type Verdict } from "./choose.ts";
import { isRealId } from "./id.ts";
import { cellsOf, hasCell, type Row, type Run, readConfidentiality, subjectOf } from "./run.ts";
import { isGuessed, type Scored } from "./score.ts";
import { sectionName } from "./sections.ts";
import { readStatus } from "./words/status.ts";

const NOUNS: Record<string, string> = { table: "row", list: "list item", paragraph: "paragraph", caption: "bold line" };
const MOST_ASKED = 4;
const MOST_OFFERED = 30;

export function describeChoice(file: string, choice: Choice, context: Context): { seen?: Seen; questions: Question[] } {
  const { best, candidates, verdicts } = choice;
  const { unit: stated, type } = context.options;
  if (!best || best.runs[0]?.shape.kind === "entries") return { questions: [] };
  const runs = [...verdicts.keys()].filter((run) => isTaken(verdicts.get(run)));
  const rows = runs.flatMap((run) => run.rows);
  const seen: Seen = {
    file,
    taken: [...groupBy(runs, ({ shape }) => shape.name)].map(([unit, alike]) => ({ unit, text: describe(alike) })),
    sections: [...groupBy(rows, ({ headings }) => headings[0])].flatMap(([heading, { length }]) =>
      heading ? { heading: sectionName(heading), count: length } : [],
    ),
    alternatives: [],
    doubts: [],
  };
  const questions: Question[] = [];
  const ask = (text: string, ...choices: Offer[]) => questions.push({ file, about: "unit", text, choices });

  const isWeak =
    !stated &&
    best.quality < SURE &&
    best.runs.some((run) => (run.shape.kind === "grid" ? isGuessed(run) : !run.isRated));
  if (isWeak) seen.doubts.push("What was taken has few ids, labels or citations to show that it is a finding.");
  const rivals = candidates.filter(
    ({ unit, runs }) => runs[0]?.rows[0] && seen.taken.every((each) => each.unit !== unit),
  );
  for (const [index, { unit, runs, weight }] of rivals.slice(0, 3).entries()) {
    const offer: Offer = { flag: "unit", value: unit };
    const isClose = !stated && index === 0 && !runs[0]?.isAside && (isWeak || weight >= best.weight * 0.75);
    if (isClose) ask(`Are the findings these instead? ${describe(runs)}`, offer);
    else seen.alternatives.push({ ...offer, text: `Instead, ${describe(runs)}` });
  }

  const missed = listSections("unlikely", choice);
  for (const { text, value } of missed.splice(0, MOST_ASKED))
    ask(`Are these findings too? ${text}`, { flag: "includeSection", value });
  for (const { text, value } of listSections("likely", choice))
    ask(`Are these no findings? ${text}`, { flag: "excludeSection", value }, { flag: "includeSection", value });
  for (const row of rows.filter(({ guess }) => guess?.kind === "maybe-no-finding"))
    ask(`Is this no finding? It has no labels: ${show(row)}`, { flag: "excludeSection", value: subjectOf(row) });
  for (const { text, value } of [...missed, ...listSections("no", choice)])
    seen.alternatives.push({ flag: "includeSection", value, text: `Also, ${text.replace("Under", "under")}` });
  const isDefect = (row: Row): boolean =>
    hasCell(row, "severity") || cellsOf(row, "status").some(({ text }) => readStatus(context.catalogue.config, text));
  if (!type && !rows.some(isDefect)) {
    const other = rows[0]?.shape.type === "finding" ? "decision" : "finding";
    seen.alternatives.unshift({ flag: "type", value: other, text: `As ${other}s` });
  }
  return { seen, questions };
}

/** The runs with this verdict, best first, each with the name that a flag takes for it. */
function listSections(verdict: Verdict, { verdicts, candidates }: Choice): { text: string; value: string }[] {
  const all = [...verdicts.keys()].filter((run) => run.rows[0] && hasSubject(run));
  const runs = all.filter((run) => verdicts.get(run) === verdict).sort((a, b) => b.score - a.score);
  const rivals = [...all, ...candidates.flatMap((candidate) => candidate.runs)];
  const nameOf = ({ rows: [row, next], shape }: Scored): string => {
    const heading = (!next && shape.kind === "sections" && row?.headline) || (row?.headings[0] ?? "");
    const isShared = rivals.some(
      (other) => other.shape.name !== shape.name && other.rows[0]?.headings.includes(heading),
    );
    return heading && sectionName(heading, isShared ? shape.name : undefined);
  };
  return [...groupBy(runs.slice(0, MOST_OFFERED), nameOf)]
    .filter(([value]) => value)
    .map(([value, alike]) => ({
      value,
      text: `Under ${quoted(alike[0]?.rows[0]?.headings[0] ?? "")}, ${describe(alike)}`,
    }));
}

/** Each table that was left out, or the likeliest shapes if nothing was taken, with the flag that would bring it in. */
export function explainLeftOut({ verdicts, candidates, best }: Choice): Note[] {
  const hints = candidates.slice(0, best ? 0 : 2).flatMap(({ unit, runs }) => {
    const message = `${describe(runs)}. If these are the findings, pass --unit ${shellWord(unit)}.`;
    return runs[0] ? skipped(runs[0].origin, message) : [];
  });
  const grids = [...verdicts].filter(([run, verdict]) => !isTaken(verdict) && run.shape.kind === "grid" && run.rows[0]);
  return [...hints, ...grids.map(([run]) => skipped(run.origin, whyLeftOut(run)))];
}

function whyLeftOut(run: Run): string {
  const names = run.shape.columns.map(({ label }) => label);
  const lengthOf = (at: number): number => run.rows.reduce((sum, { cells }) => sum + (cells[at]?.typed.length ?? 0), 0);
  const [wordiest = 0] = [...names.keys()].sort((a, b) => lengthOf(b) - lengthOf(a));
  const [cause, flag] =
    hasSubject(run) && !isGuessed(run)
      ? ["it seems to list something else", `--unit ${shellWord(run.shape.name)}`]
      : ["none is a title or a description", `--map ${shellWord(`${names[wordiest]}=description`)}`];
  return `A table with the columns ${names.join(", ")}: ${cause}. If it holds the records, pass ${flag}.`;
}

/** `43 headings like 1.1, from "The pool leaks" (line 9) to "Names are cut" (line 480)`. */
function describe(runs: readonly Run[]): string {
  const rows = runs.flatMap((run) => run.rows).sort((a, b) => a.origin.line - b.origin.line);
  const [first, last] = [rows[0], rows.at(-1)];
  const like = first?.id ? ` like ${first.id.replaceAll("-", isRealId(first.id) ? "-" : ".")}` : "";
  const amount = count(rows.length, NOUNS[runs[0]?.shape.name.replace(/:.*/s, "") ?? ""] ?? "heading") + like;
  if (!first || !last) return amount;
  return first === last ? `${amount}: ${show(first)}` : `${amount}, from ${show(first)} to ${show(last)}`;
}

function show(row: Row): string {
  const [words = ""] = readConfidentiality(row).length > 0 ? [] : subjectOf(row).split("\n");
  const line = `line ${row.origin.line}`;
  return words ? `"${words.length > 40 ? `${words.slice(0, 39)}…` : words}" (${line})` : line;
}
