/** How an import read its sources: its doubts, what it took for a record, and its questions, each with a command. */
import { count } from "../../../schema/wording.ts";
import type { Spell } from "../../base/text/errors.ts";
import { shellWord } from "../../base/text/shell-word.ts";
import type { ImportResult } from "../../import/pipeline/report.ts";
import type { Question } from "../../import/tables/answers.ts";
import { paint, section } from "./style.ts";

const MOST_QUESTIONS = 8;
const MOST_SOURCES = 5;

export interface Invocation {
  /** The command that imports this file again. */
  again(file: string): string;
  spell: Spell;
}

export function readingBlocks({ seen, tallies, questions, leftOut }: ImportResult, invocation: Invocation): string[] {
  const { again, spell } = invocation;
  const doubts = [
    ...leftOut.map(({ file, percent }) => [
      `${percent}% of ${file} went into no record. Check below that no finding is missing.`,
    ]),
    ...seen.flatMap(({ file, doubts }) => doubts.map((doubt) => [`${file}: ${doubt}`])),
    ...questionRows(
      questions.filter(({ about }) => about === "unit"),
      invocation,
    ),
  ];
  const offered = new Set(questions.flatMap(({ file, choices }) => choices.map(({ value }) => `${file} ${value}`)));
  const sources = seen
    .slice(0, MOST_SOURCES)
    .flatMap(({ file, taken, nextBest }) => [
      ...taken.map(({ text }) => [`${file}: ${text}`]),
      ...(nextBest && !offered.has(`${file} ${nextBest.unit}`)
        ? [
            [`Next best: ${nextBest.text}`],
            [paint("dim", `  ${again(file)} ${spell("unit", shellWord(nextBest.unit))}`)],
          ]
        : []),
    ]);
  const more = seen.length > MOST_SOURCES ? [[`and ${count(seen.length - MOST_SOURCES, "more file")}`]] : [];
  const counts = Object.entries(tallies).flatMap(([field, tally]) => {
    const amounts = Object.entries(tally).map(([value, amount]) => `${amount} ${value}`);
    return amounts.length > 0 ? [[`By ${field}: ${amounts.join(", ")}`]] : [];
  });
  return [
    section(paint("yellow", "The count may be wrong:"), doubts),
    section("Read:", [...sources, ...more, ...counts]),
    section(
      "Questions:",
      questionRows(
        questions.filter(({ about }) => about !== "unit"),
        invocation,
      ),
    ),
  ];
}

function questionRows(questions: readonly Question[], { again, spell }: Invocation): string[][] {
  const rows = questions.slice(0, MOST_QUESTIONS).flatMap(({ file, text, choices }) => {
    const [first, ...others] = choices.map(({ flag, value }) => spell(flag, shellWord(value)));
    const alternatives = others.length > 0 ? [[paint("dim", `  or ${others.join(", or ")}`)]] : [];
    return [[text], [`  ${again(file)} ${first}`], ...alternatives];
  });
  const rest = questions.length - MOST_QUESTIONS;
  return rest > 0 ? [...rows, [`and ${rest} more, which ${spell("format", "json")} lists.`]] : rows;
}
