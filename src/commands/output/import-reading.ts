/** How an import read its sources: its doubts, what it took for a record, and its questions, each with a command. */
import { count, firstOf } from "../../../schema/wording.ts";
import type { Spell } from "../../base/text/errors.ts";
import { shellWord } from "../../base/text/shell-word.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { quoted } from "../../import/pipeline/draft.ts";
import type { ImportResult } from "../../import/pipeline/report.ts";
import type { Question, Seen } from "../../import/tables/answers.ts";
import { paint, section } from "./style.ts";

const MOST_QUESTIONS = 8;
const MOST_SOURCES = 5;
/** An audit's summary, plan and praise often fill half of it. */
const DOUBTFUL_PERCENT = 67;

export interface Invocation {
  /** The command that imports this file again. */
  again(file: string): string;
  spell: Spell;
}

export function readingBlocks({ seen, tallies, questions, leftOut }: ImportResult, invocation: Invocation): string[] {
  const aboutCount = questions.filter(({ about }) => about === "unit");
  const aboutValues = questions.filter(({ about }) => about !== "unit");
  const doubts = seen.flatMap(({ file, doubts }) => doubts.map((doubt) => `${file}: ${doubt}`));
  const shares: string[] = [];
  for (const { file, percent } of leftOut)
    (percent >= DOUBTFUL_PERCENT ? doubts : shares).unshift(
      `${percent}% of ${file} went into no record. Check below that no finding is missing.`,
    );
  const sources = seen.slice(0, MOST_SOURCES).flatMap((each) => sourceLines(each, invocation));
  const more = seen.length > MOST_SOURCES ? [`and ${count(seen.length - MOST_SOURCES, "more file")}`] : [];
  const counts = Object.entries(tallies).flatMap(([field, tally]) => {
    const amounts = Object.entries(tally).map(([value, amount]) => `${amount} ${value}`);
    return amounts.length > 0 ? `By ${field}: ${amounts.join(", ")}` : [];
  });
  const block = (heading: string, lines: string[]): string =>
    section(
      heading,
      lines.map((line) => [line]),
    );
  return [
    block(paint("yellow", "The count may be wrong:"), [...doubts, ...questionLines(aboutCount, invocation)]),
    block("Read:", [...shares, ...sources, ...more, ...counts]),
    block("Questions:", questionLines(aboutValues, invocation)),
  ];
}

function sourceLines({ file, taken, sections, alternatives, doubts }: Seen, { spell }: Invocation): string[] {
  const lines = taken.map(({ text }) => `${file}: ${text}`);
  const amounts = sections.map(({ heading, count }) => `${count} ${quoted(heading)}`);
  if (sections.length > 1) lines.push(`By heading: ${firstOf(amounts, MOST_QUESTIONS)}`);
  const corrections = [
    `  To correct it: ${spell("includeSection", "NAME")}, ${spell("excludeSection", "NAME")}, ${spell("status", "NAME=fixed")}, or ${spell("status", '"*=fixed"')} for all with no status.`,
    `  NAME is a heading, an id, a title, a title's opening and "…", or several as "A|B". ${spell("unit", "text:paragraph")} takes unmarked prose.`,
  ];
  const offers = [...groupBy(alternatives, ({ flag }) => flag)].flatMap(([flag, all]) =>
    all.slice(0, flag === "unit" ? 1 : 3),
  );
  const commands = offers.map(({ text, flag, value }) => `${text}: ${spell(flag, shellWord(value))}`);
  return [
    ...lines,
    ...[...(sections[0] || commands[0] || doubts[0] ? corrections : []), ...commands].map((line) => paint("dim", line)),
  ];
}

function questionLines(questions: readonly Question[], { again, spell }: Invocation): string[] {
  const lines = questions.slice(0, MOST_QUESTIONS).flatMap(({ file, text, choices }) => {
    const [first, ...others] = choices.map(({ flag, value }) => spell(flag, shellWord(value)));
    return [text, `  ${again(file)} ${first}`, ...(others[0] ? [paint("dim", `  or ${others.join(", or ")}`)] : [])];
  });
  const rest = questions.length - MOST_QUESTIONS;
  if (rest > 0) lines.push(`and ${rest} more, which ${spell("format", "json")} lists.`);
  const example = questions[0]?.about === "unit" ? spell("includeSection", '"A|B"') : spell("status", '"A|B=fixed"');
  return questions[1] ? [...lines, paint("dim", `One flag answers several, as in ${example}.`)] : lines;
}
