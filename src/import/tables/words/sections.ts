/** What a heading says that the text under it is about. These English words only tip the balance: shape decides. */
import { parse } from "node:path";
import type { RecordType } from "../../pipeline/draft.ts";
import { mostly } from "../mostly.ts";
import type { Column } from "../names.ts";
import type { SourceRow } from "../table.ts";
import { anyOf, undecorated } from "./phrases.ts";
import { severityInHeading } from "./severity.ts";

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
    notes template top_\d+`)}\\b(?: \\S+){0,2}$|^(?:how to|what)\\b|^\\w+-(?:NN+|XX+)\\b`,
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

/** "Critical", "Low severity" or "Storage issues (3)", where a finding's title would say what is wrong. */
export function namesAGroup(heading: string): boolean {
  const words = wordsOf(heading);
  return (
    namesOnlyAGroup(words) ||
    (!isSentence(words) && !/^no |decisions/i.test(words) && Boolean(namesFindings(words) || severityInHeading(words)))
  );
}

/** "High priority issues" groups findings, and says nothing else of them. */
export function namesOnlyAGroup(heading: string): boolean {
  return ONLY_A_GROUP.test(wordsOf(heading));
}

const LOG =
  /\bdecision[ _-](?:log|records?|register)\b|(?:\b|_)(?:d[eé]cisions|decisi?[oõ]n?(?:es|i)|entscheidungen|ADRs)$|决策|決定事項|결정 ?기록/i;

/** Rows with no severity are decisions if a label, their ids, a heading or the file's name says so. */
export function recordType(
  columns: readonly Column[],
  ids: readonly string[],
  row?: Pick<SourceRow, "origin" | "headings">,
): RecordType {
  const hasLabel = (pattern: RegExp): boolean => columns.some(({ label }) => pattern.test(label));
  if (columns.some(({ role }) => role === "severity") || hasLabel(/^(?:finding|bug|defect)$/i)) return "finding";
  const isLog =
    hasLabel(/^(?:decision(?: id)?|adr|supersedes)$/i) ||
    mostly(ids, (id) => /^\W*(?:ADR|DEC)[- ]?\d/i.test(id)) ||
    (row && [...row.headings, parse(row.origin.file).name].some((name) => LOG.test(name)));
  return isLog ? "decision" : "finding";
}

/** Chinese and Japanese have no spaces, and about two characters to a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}]{1,2}|[^\s\p{P}\p{S}\p{sc=Han}\p{sc=Hiragana}][^\s\p{sc=Han}\p{sc=Hiragana}]*/gu;

/** A finding's title says something, where a chapter's only names a topic. */
export function isSentence(text: string, words = 4): boolean {
  return (text.slice(0, 120).match(WORD)?.length ?? 0) >= words;
}
