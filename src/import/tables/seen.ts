/** What was taken for a finding, what else might have been, and how sure that is. */
import { count } from "../../../schema/wording.ts";
import { shellWord } from "../../base/text/shell-word.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Note, quoted, skipped } from "../pipeline/draft.ts";
import type { Answers, Offer, Question, Seen } from "./answers.ts";
import type { Choice } from "./choose.ts";
import { isRealId } from "./id.ts";
import { hasCell, isGuessed, type Row, type Run, readConfidentiality, subjectOf } from "./run.ts";
import { headingsOf, sectionName } from "./sections.ts";
import type { Verdict } from "./taken.ts";
import { namesFindings } from "./words/sections.ts";

const NOUNS: Record<string, string> = { table: "row", list: "list item", paragraph: "paragraph", caption: "bold line" };
/** From this score on, rows show enough to be findings, such as an id, or a number and a citation. */
const ENOUGH = 3;
const MOST_ASKED = 4;
const MOST_OFFERED = 30;

export function describeChoice(file: string, choice: Choice, given: Answers): { seen?: Seen; questions: Question[] } {
  const { best, candidates, taken } = choice;
  if (!best || best.runs[0].shape.kind === "entries") return { questions: [] };
  const [{ shape, score, isRated }] = best.runs;
  const rows = taken.flatMap((run) => run.rows);
  const units = groupBy(taken, (run) => run.shape.name);
  const questions: Question[] = [];
  const alternatives: Seen["alternatives"] = [];
  const ask = (text: string, ...choices: Offer[]) => questions.push({ file, about: "unit", text, choices });

  const isWeak = !given.unit && score < ENOUGH && (shape.kind === "grid" ? isGuessed(shape) : !isRated);
  const rivals = candidates.filter(({ unit, runs }) => runs[0].rows[0] && !units.has(unit)).slice(0, 3);
  for (const [index, { unit, runs, weight }] of rivals.entries()) {
    const isClose = !given.unit && index === 0 && !runs[0].setApart && (isWeak || weight >= best.weight * 0.75);
    if (isClose) ask(`Are the findings these instead? ${describe(runs)}`, { flag: "unit", value: unit });
    else alternatives.push({ flag: "unit", value: unit, text: `Instead, ${describe(runs)}` });
  }
  const missed = listSections("unlikely", choice);
  for (const { text, value } of missed.splice(0, MOST_ASKED))
    ask(`Are these findings too? Under ${text}`, { flag: "includeSection", value });
  for (const { text, value } of [...missed, ...listSections("no", choice)])
    alternatives.push({ flag: "includeSection", value, text: `Also, under ${text}` });
  for (const { text, value } of listSections("likely", choice))
    ask(`Are these no findings? Under ${text}`, { flag: "excludeSection", value }, { flag: "includeSection", value });
  for (const row of rows.filter(({ guess }) => guess?.kind === "maybe-no-finding"))
    ask(`Is this no finding? It has no labels: ${show(row)}`, { flag: "excludeSection", value: subjectOf(row) });

  const isTypeClear = rows.some(
    (row) => hasCell(row, "severity") || !row.headings[0] || row.headings.some(namesFindings),
  );
  const other = shape.type === "finding" ? "decision" : "finding";
  if (!given.type && !isTypeClear) alternatives.push({ flag: "type", value: other, text: `As ${other}s` });

  const headings = groupBy(rows, ({ headings: [heading = ""] }) => sectionName(heading));
  const seen: Seen = {
    file,
    taken: [...units].map(([unit, runs]) => ({ unit, text: describe(runs) })),
    sections: [...headings].flatMap(([heading, { length }]) => (heading ? { heading, count: length } : [])),
    alternatives,
    doubts: isWeak ? ["What was taken has few ids, labels or citations to show that it is a finding."] : [],
  };
  for (const [run, verdict] of choice.verdicts)
    if (verdict === "unlikely" && !run.shape.hasSubject) seen.doubts.push(whyLeftOut(run));
  return { seen, questions };
}

/** The runs with this verdict, best first, each with a name that a flag takes for its rows and no others. */
function listSections(verdict: Verdict, { verdicts, candidates }: Choice): { text: string; value: string }[] {
  const all = [...verdicts.keys()].filter(({ rows, shape }) => rows[0] && shape.hasSubject);
  const runs = all.filter((run) => verdicts.get(run) === verdict).sort((a, b) => b.score - a.score);
  const rivals = [...all, ...candidates.flatMap((candidate) => candidate.runs)];
  const nameOf = ({ rows, shape }: Run): string => {
    const [heading = ""] = headingsOf(rows[0]);
    const under = (name: string): Run[] => rivals.filter(({ rows: [row] }) => headingsOf(row).includes(name));
    const peers = under(heading).flatMap((rival) => (rival.shape.name === shape.name ? rival.rows : []));
    const isByTitle = shape.kind === "sections" && (!rows[1] || new Set(peers).size > rows.length);
    const isShared = (name: string): boolean => under(name).some((rival) => rival.shape.name !== shape.name);
    const names = isByTitle ? rows.slice(0, MOST_OFFERED).map(({ headline = "" }) => headline) : [heading];
    return names.map((name) => sectionName(name, isShared(name) ? shape.name : undefined)).join("|");
  };
  return [...groupBy(runs.slice(0, MOST_OFFERED), nameOf)].map(([value, alike]) => {
    return { value, text: `${quoted(headingsOf(alike[0]?.rows[0])[0] ?? "")}, ${describe(alike)}` };
  });
}

/** Each table that was left out, or the likeliest shapes if nothing was taken, with the flag that would bring it in. */
export function explainLeftOut({ verdicts, taken, candidates, best }: Choice): Note[] {
  const hints = candidates.slice(0, best ? 0 : 2).map(({ unit, runs }) => {
    return skipped(runs[0].origin, `${describe(runs)}. If these are the findings, pass --unit ${shellWord(unit)}.`);
  });
  const grids = [...verdicts.keys()].filter((run) => run.shape.kind === "grid" && run.rows[0] && !taken.includes(run));
  return [...hints, ...grids.map((run) => skipped(run.origin, whyLeftOut(run)))];
}

function whyLeftOut({ shape, rows }: Run): string {
  const names = shape.columns.map(({ label }) => label);
  const lengthOf = (at: number): number => rows.reduce((sum, { cells }) => sum + (cells[at]?.typed.length ?? 0), 0);
  const [wordiest = 0] = [...names.keys()].sort((a, b) => lengthOf(b) - lengthOf(a));
  const [cause, flag] =
    shape.hasSubject && !isGuessed(shape)
      ? ["it seems to list something else", `--unit ${shellWord(shape.name)}`]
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
