/** What a heading says that the text under it is about. These English words only tip the balance: shape decides. */
import { anyOf, undecorated } from "./phrases.ts";

const FAULTS = anyOf(`findings issues bugs defects problems vulnerabilities weaknesses risks debts? limitations gaps
  regressions nits todos? backlog decisions`);
const AROUND =
  anyOf(String.raw`critical high medium low major minor info [ps]\d open fixed resolved closed done completed
  remaining pending priority severity items? list table register summary all recently known current new other detailed
  tech(?:nical)? and \d+`);
const NAMES_FAULTS = new RegExp(`\\b${FAULTS}\\b`, "i");
const ONLY_A_GROUP = new RegExp(`^(?:(?:${FAULTS}|${AROUND})\\b\\W*)*$`, "i");

export const LEGEND =
  /\b(?:legend|glossary|abbreviations|definitions)\b|^key$|(?:severity|priority|status|risk) (?:guide|scale|levels|key|classifications?|ratings)/i;
/** What else an audit or a plan lists. */
const OTHER_SUBJECT = new RegExp(
  `^(?:\\S+ ){0,2}${anyOf(String.raw`requirements test_cases milestones next_steps action_items plan roadmap checklist
    recommend\w+ strengths positives? scope methodology conclusions? contents change_?log changes statistics references
    notes template top_\d+`)}\\b(?: \\S+){0,2}$|^(?:how to|what)\\b`,
  "i",
);
/** A table under one of these is often the register itself. */
const SUMMARY = /^(?:\S+ )?(?:summary|overview|introduction|background)$/i;

function wordsOf(heading: string): string {
  return undecorated(heading).replace(/^[\d.]+ |\*| ?\(.*\)$/g, "");
}

/** Whether these headings, nearest first, say that something else than findings stands under them. */
export function isAside(headings: readonly string[], shape: string): boolean {
  const nearest = headings.map(wordsOf).find((words) => isAboutOthers(words, shape) || NAMES_FAULTS.test(words));
  return nearest !== undefined && isAboutOthers(nearest, shape);
}

function isAboutOthers(words: string, shape: string): boolean {
  return OTHER_SUBJECT.test(words) || LEGEND.test(words) || (shape !== "grid" && SUMMARY.test(words));
}

/** "Known bugs", or a file's name such as TECH_DEBT.md. */
export function namesFindings(heading: string): boolean {
  return NAMES_FAULTS.test(heading.replaceAll("_", " "));
}

/** "High priority issues" groups findings, and says nothing else of them. */
export function namesOnlyAGroup(heading: string): boolean {
  return ONLY_A_GROUP.test(wordsOf(heading));
}

const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });

/** A finding's title says something, where a chapter's only names a topic. */
export function isSentence(text: string, words = 4): boolean {
  return [...WORDS.segment(text.slice(0, 80))].filter(({ isWordLike }) => isWordLike).length >= words;
}
