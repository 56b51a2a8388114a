/** What was taken for a finding, what else might have been, and how sure that is. */
import { count } from "../../../schema/wording.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { plainText } from "../formats/markdown/text.ts";
import { type Context, quoted } from "../pipeline/draft.ts";
import type { Question, Seen } from "./answers.ts";
import type { Candidate } from "./choose.ts";
import { isRealId } from "./id.ts";
import { mostly } from "./mostly.ts";
import { wordsOf } from "./registers.ts";
import type { Run } from "./score.ts";

/** From this score on, rows show enough to be findings, such as an id, or a number and a citation. */
const SURE = 3;
const MOST_SECTIONS = 3;

const NOUNS: Record<string, string> = { table: "row", list: "list item", paragraph: "paragraph", caption: "bold line" };

export function describeChoice(
  {
    registers,
    others,
    candidates,
    best,
  }: { registers: Run[]; others: Run[]; candidates: Candidate[]; best?: Candidate },
  { options }: Context,
): { seen?: Seen; questions: Question[] } {
  const file = registers[0]?.table.origin.file;
  if (!best || !file || registers[0]?.table.shape === "entries") return { questions: [] };
  const taken = [...groupBy(registers, ({ unit }) => unit)].map(([unit, runs]) => ({ unit, text: describe(runs) }));
  const rival = candidates.find(({ runs }) => !runs.some((run) => registers.includes(run)));
  const nextBest =
    rival && (rival.quality > 0 || best.quality < SURE) ? { unit: rival.unit, text: describe(rival.runs) } : undefined;
  const seen: Seen = { file, taken, nextBest, doubts: [] };
  const questions: Question[] = [];
  const ask = (text: string, flag: Question["choices"][number]["flag"], value: string): number =>
    questions.push({ file, about: "unit", text, choices: [{ flag, value }] });

  const isWeak = best.quality < SURE && best.runs[0]?.table.shape !== "grid";
  if (!options.unit?.length) {
    if (isWeak) seen.doubts.push("What was taken has few ids, labels or citations to show that it is a finding.");
    if (rival && nextBest && (isWeak || rival.score >= best.score / 2))
      ask(`Are the findings these instead? ${nextBest.text}`, "unit", rival.unit);
  }
  const known = new Set(registers.flatMap(({ ids = [] }) => ids.filter(isRealId)));
  const isRepeat = ({ ids = [] }: Run): boolean => mostly(ids, (id) => known.has(id));
  const missed = others.filter(
    (run) =>
      run.hasSubject &&
      !run.isAside &&
      !isRepeat(run) &&
      !mostly(run.rows, ({ isGroup }) => isGroup) &&
      (run.rows.length > 1 || run.isRated) &&
      (run.score >= Math.min(best.quality * 0.6, SURE) || (run.unit === best.unit && run.score >= 1.5)),
  );
  const sections = [
    ...groupBy(
      missed.sort((a, b) => b.score - a.score),
      headingOf,
    ),
  ].filter(([name]) => name);
  for (const [name, [run]] of sections.slice(0, MOST_SECTIONS))
    if (run) ask(`Are these findings too? Under ${quoted(name)}, ${describe([run])}`, "includeSection", name);
  const weakest = registers.filter(
    (run) => run.score < best.quality * 0.7 && run.ownScore < SURE && headingOf(run) !== headingOf(best.runs[0] ?? run),
  );
  for (const run of weakest.sort((a, b) => a.score - b.score).slice(0, MOST_SECTIONS))
    ask(`Are these no findings? Under ${quoted(headingOf(run))}, ${describe([run])}`, "excludeSection", headingOf(run));
  return { seen, questions };
}

function headingOf({ rows }: Run): string {
  return rows[0]?.headings[0] ?? "";
}

/** `43 headings like 1.1, from "The pool leaks" (line 9) to "Names are cut" (line 480)`. */
export function describe(runs: readonly Run[]): string {
  const rows = runs.flatMap((run) => {
    const isSecret = run.columns.some(({ role }) => role === "confidential");
    return run.rows.map(({ origin: { line }, cells }, at) => ({
      line,
      id: run.ids?.[at],
      words: isSecret ? "" : wordsOf(run, cells),
    }));
  });
  const show = ({ line, words }: (typeof rows)[number]): string => {
    if (!words) return `line ${line}`;
    const text = plainText(words.split("\n", 1).join(), { addresses: false });
    return `"${text.length > 40 ? `${text.slice(0, 39)}…` : text}" (line ${line})`;
  };
  const [first, last] = [rows[0], rows.at(-1)];
  const like = first?.id ? ` like ${first.id.replace(/^[\d-]+$/, (number) => number.replaceAll("-", "."))}` : "";
  const amount = count(rows.length, NOUNS[runs[0]?.unit.replace(/:.*/s, "") ?? ""] ?? "heading") + like;
  if (!first || !last) return amount;
  return first === last ? `${amount}: ${show(first)}` : `${amount}, from ${show(first)} to ${show(last)}`;
}
