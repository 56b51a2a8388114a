/** What a heading says that the text under it is about. */
import { parse } from "node:path";
import { OTHER_SUBJECTS } from "../../tables/registers.ts";
import { ratingHeadings } from "../../tables/table.ts";
import { readClosing } from "../../tables/words/closing.ts";
import { anyOf, undecorated } from "../../tables/words/phrases.ts";
import { LEGEND } from "./outline.ts";

const FAULTS = anyOf(`findings issues bugs defects problems vulnerabilities weaknesses risks debts? limitations gaps
  regressions nits todos? fixmes? backlog`);
const RATINGS = anyOf(String.raw`critical high medium moderate low major minor blockers? informational info [ps]\d open
  fixed resolved closed done completed remaining outstanding unresolved unsolved active pending deferred in_progress`);
const AROUND = anyOf(String.raw`priority severity risk impact items? list recently known current new other detailed
  tech(?:nical)? and \d+`);

const ONLY_A_GROUP = new RegExp(`^(?:(?:${FAULTS}|${RATINGS}|${AROUND})\\b\\W*)+$`, "i");
const OF_FINDINGS = new RegExp(
  `\\b${FAULTS}\\b|^\\W*(?:\\d\\W+)?${RATINGS}\\b(?:\\W*$| ?[-—–(:/]| (?:priority|severity|risk|items))`,
  "i",
);
const ABOUT = new RegExp(
  `^(?:\\w+ )?${anyOf(`summary overview introduction scope methodology conclusions? contents appendix change_?log history
    statistics metrics strengths recommendations references notes template disclaimer background
    recent_(?:improvements|changes|progress)`)}\\b(?:$| of | by |\\W+\\w+\\W*$)|^(?:how to|positive|what)\\b|\\b(?:non-issues|not (?:issues|bugs)|actually fine|no issues)\\b`,
  "i",
);

function wordsOf(heading: string): string {
  return undecorated(heading)
    .replace(/^[\d.]+ |[*]/g, "")
    .replace(/ ?\(.*\)$/, "");
}

/** "Executive summary", "Methodology", "Next steps". */
export function isAboutTheDocument(heading: string): boolean {
  const words = wordsOf(heading);
  return ABOUT.test(words) || OTHER_SUBJECTS.test(words) || (LEGEND.test(words) && words.split(" ").length <= 4);
}

/** Whether these headings, nearest first, lie in such a part. A title may have "Summary" in it, and be over everything. */
export function isAside(headings: string[]): boolean {
  return ratingHeadings({ headings }).some(isAboutTheDocument);
}

/** "High priority issues" groups findings, and is none. */
export function isOnlyAGroup(heading: string): boolean {
  return wordsOf(heading) === "" || ONLY_A_GROUP.test(wordsOf(heading));
}

/** "Security issues" most often groups findings too, though "Coverage gaps" may be one. */
export function isGroupName(heading: string): boolean {
  const words = wordsOf(heading);
  return isOnlyAGroup(heading) || (words.split(" ").length <= 4 && new RegExp(`\\b${FAULTS}$`, "i").test(words));
}

/** A file's name, such as TECH_DEBT.md, stands over all its headings. */
export function nameOf(file: string): string {
  return parse(file).name.replace(/[-_]/g, " ");
}

/** "Known bugs", "Critical", "Fixed in 2.1". */
export function namesFindings(heading: string): boolean {
  return (
    !isAboutTheDocument(heading) && (OF_FINDINGS.test(wordsOf(heading)) || Boolean(readClosing(undecorated(heading))))
  );
}
