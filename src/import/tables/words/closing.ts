/**
 * Whether some words close a finding. A wrong "fixed" hides a defect, so this lists what closes, not what doesn't:
 * a closing word, with nothing beside it but decoration, a reference or a reason that plainly agrees.
 */
import { anyOf, undecorated } from "./phrases.ts";

export type Closing = "fixed" | "withdrawn";

const FIXED = anyOf(`fixed done resolved closed completed? shipped merged released deployed implemented remediated
  addressed patched corrected solved removed archived`);
/** These can only be a verdict on the finding. */
const FIRMLY_WITHDRAWN = anyOf(`w(?:on'?t|ill_not)_(?:fix|do) not_a_(?:bug|defect|problem) not_an_issue
  not_(?:planned|applicable|reproducible|needed) can(?:'?t|not)_reproduce false_positives? by_design as_designed
  work(?:s|ing)?_as_(?:designed|intended|expected) no_longer_(?:applies|applicable|relevant|needed|reproducible)
  withdrawn risk_accepted accepted_risks? out_of_scope duplicates?`);
/** These may also describe the defect, or an attempt to fix it. */
const WITHDRAWN = anyOf(`${FIRMLY_WITHDRAWN} dup invalid moot rejected declined dismissed obsolete outdated cancell?ed
  dropped abandoned superseded`);
const FILLER = anyOf("and as now already fully verified tested confirmed yes y x true");

const CLOSING_WORD = new RegExp(`\\b(?:${FIXED}|${WITHDRAWN})\\b`, "i");
const LEADING_WORD = new RegExp(`^(?:(?<withdrawn>${WITHDRAWN})|(?<fixed>${FIXED})|${FILLER})(?![\\w'-])`, "i");
const FIRM_VERDICT = new RegExp(`^(?:(?:closed|resolved)\\W+(?:as )?)?${FIRMLY_WITHDRAWN} *[-—–:(]`, "i");
const SEPARATORS = /^[\s.,;:()[\]/&+→—–-]*/;

const MONTH =
  "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\.?";
const DATE = anyOf(String.raw`\d{4}-\d\d(?:-\d\d)?(?:[T\s][\d:]{5,8}Z?)? \d{1,4}[/.]\d\d?[/.]\d{1,4}
  (?:\d\d?_)?${MONTH}(?:_\d\d?,?)?_\d{4} \d\d?_${MONTH} ${MONTH}_\d\d?`);
const WORK = anyOf(`PRs? MRs? pull_request merge_request commits? issue ticket task release version build sprint phase
  milestone session round batch wave iteration sweep cleanup refactor(?:ing)? rewrite migration`);
const TOKEN =
  anyOf(String.raw`https?://[^\s)]+ [#!]\d+ @[\w-]+ v\d+[\w.-]* [a-z]?\d+\.\d+[\w.-]* (?=[a-f]*\d)[\da-f]{7,40}
  [a-z]{1,12}(?:-[a-z\d]+){0,3}-\d+[a-z]? ${WORK}_#?\d[\w.-]* \d+_(?:cells?|tests?)`);
/** A date, a version, a commit, an id or a piece of work, with the word that leads to it. */
const REFERENCE = new RegExp(
  anyOf(String.raw`(?<![\w-])(?:(?:in|on|at|by|via|with|of|since|see|as_of)\s)?(?:${WORK}\s)?(?:${DATE}|${TOKEN})(?!\w)
    \b(?:in|on)\s(?:main|master|trunk)\b(?![\w\s]) \b(?:in|on)\s(?:main|master|trunk)$`),
  "gi",
);
/** "Done by 3 May" is a deadline, "Fixed on node-20" leaves others, "Won't fix in v1" is put off, and "Fixed*" has a footnote. */
const QUALIFIED = new RegExp(
  String.raw`\bby (?:${DATE}|v\d|\d+\.\d)|\bon (?!${DATE})\S*\d|\b(?:fix|do|planned|scope) (?:in|for) |^[^*]+\*$`,
  "i",
);
/** "final PR", "in the January cleanup". */
const NAMED_WORK = new RegExp(`^(?:(?:in|by|via|during) )?(?:[\\w-]+ ){0,3}${WORK}\\W*$`, "i");

/** What a fix does, as its description opens. */
const CHANGE =
  anyOf(`add chang replac remov delet updat upgrad bump refactor rewr[io]t mov renam extract creat implement
  introduc switch migrat convert increas reduc limit guard wrapp? validat saniti[sz] escap handl document correct enforc
  enabl consolidat split merg unifi simplifi clean appli us pinn? restrict`);
const DESCRIBES_A_FIX = new RegExp(
  `^(?:(?:already )?${CHANGE}(?:ed|e|ten)\\b|by ${CHANGE}ing\\b|(?:\\S+ ){0,5}(?:now|no longer) \\w)`,
  "i",
);

/** Words that take a verdict back, wherever they stand. */
const TAKES_BACK = anyOf(String.raw`but however except unless until maybe perhaps probably possibly supposedly disputed
  part(?:ly|ial|ially) in_part mostly yet for_now temporar\w+ re_open\w* revisit\w* revert\w* rolled_back regress(?:ed|es)`);
/** Words that agree with "won't fix", and not with "fixed". */
const UNFINISHED =
  anyOf(String.raw`still remain\w* pending await\w* todo wip needs? later next upcoming planned deferred
  postponed backlog known_(?:error|issue) workaround follow_up unmerged unreleased untested unverified unfixed unresolved
  incomplete draft open only fails failing crashes broken persists again should will not_(?:fixed|done|merged|resolved)
  future_(?:release|version|sprint) local(?:ly)? moved_to tracked ticket diagnos\w+ investigat\w+`);
const DOUBT = new RegExp(`\\b${TAKES_BACK}\\b|\\?`, "i");
const DOUBT_OF_A_FIX = new RegExp(`${DOUBT.source}|\\b${UNFINISHED}\\b`, "i");
const NEGATION = /\b(?:not|never|no(?! longer)|nothing)\b|n't\b/i;

const TICK = /[✅✔✓☑]|\[[x√]\]|:(?:white_check_mark|heavy_check_mark):/iu;
const WARNING_SIGN = /[❌✗✘⚠❓❔⏳⌛🚧🔄🔁⏸⬜☐]|\[ \]|:(?:x|warning|question|construction):/u;

export function mentionsClosing(text: string): boolean {
  return CLOSING_WORD.test(wordsOf(text)) || TICK.test(text);
}

/** Whether the words say that work remains. */
export function doubtsAFix(text: string): boolean {
  const words = wordsOf(text);
  const [firstClause = ""] = words.split(/[:,;.] /);
  return DOUBT_OF_A_FIX.test(words) || NEGATION.test(firstClause);
}

const LEFT_OPEN = new RegExp(
  `\\b${anyOf(String.raw`still_(?:open|fails|failing|broken) re_opened (?:rest|others)_(?:is|are)_open remains?_open
    not_fixed (?:not_yet|partly|partially)_(?:fixed|resolved) (?:fix|change)_(?:was_)?reverted (?<=\()reverted`)}\\b`,
  "i",
);

/** `Retest: Failed` or `**Fix:** Partial — …`: a second status, under a label that isn't known as one. */
const SECOND_STATUS = new RegExp(
  String.raw`^[^\n:]{1,40}: open$|^[^\n:]{0,20}\b(?:status|state|retest|qa|fix)\b[^\n:]{0,12}:[ *]*(?:[❌✗]|[^\w\n]{0,4}${anyOf(
    "open partial failed pending in_progress to_do wip not_done",
  )}[ *.]*(?:$|[—–-] ))`,
  "imu",
);

/** The words with which a finding's prose says that it is not done with. */
export function leftOpenIn(prose: string): string | undefined {
  return (LEFT_OPEN.exec(prose) ?? SECOND_STATUS.exec(prose))?.[0];
}

/** A sign such as ❌ or ⏳. */
export function warningSignIn(text: string): string | undefined {
  return WARNING_SIGN.exec(text)?.[0];
}

export function describesAFix(text: string): boolean {
  return (DESCRIBES_A_FIX.test(text) || NAMED_WORK.test(text)) && !doubtsAFix(text);
}

/** Undefined unless the words plainly close a finding. */
export function readClosing(text: string): Closing | undefined {
  if (text.includes("~~") || QUALIFIED.test(text.slice(0, 60))) return undefined;
  const words = wordsOf(text).replace(REFERENCE, " ").replace(/\s+/g, " ").trim();
  if (FIRM_VERDICT.test(words)) return DOUBT.test(words) ? undefined : "withdrawn";

  const { closing = signOf(text), reason, isSetOff } = splitReason(words);
  if (closing === "fixed" && WARNING_SIGN.test(text)) return undefined;
  if (reason === "") return closing === "fixed" && /^(?:confirmed|verified|tested)$/i.test(words) ? undefined : closing;
  return (isSetOff || /^(?:by|in|via|during) /i.test(reason)) && describesAFix(reason) ? closing : undefined;
}

function signOf(text: string): Closing | undefined {
  if (text.trim().search(TICK) === 0) return "fixed";
  return text.trim() === "🚫" ? "withdrawn" : undefined;
}

/** Takes the closing words off the front. In "Closed as duplicate", the second says how it was closed. */
function splitReason(words: string): { closing?: Closing; reason: string; isSetOff: boolean } {
  let closing: Closing | undefined;
  let rest = words;
  for (;;) {
    const gap = SEPARATORS.exec(rest)?.[0] ?? "";
    const reason = rest.slice(gap.length);
    const isSetOff = gap.trim() !== "" || rest === words;
    const word = LEADING_WORD.exec(reason);
    // In "Fixed: removed the flag", the second closing word opens the reason.
    if (!word || (closing && isSetOff && describesAFix(reason))) return { closing, reason, isSetOff };
    if (word.groups?.withdrawn) closing = "withdrawn";
    if (word.groups?.fixed) closing ??= "fixed";
    rest = reason.slice(word[0].length);
  }
}

/** Code may hold any word, and says nothing of the status. A commit in backticks is still a reference. */
function wordsOf(text: string): string {
  return undecorated(text.slice(0, 2000))
    .replace(/\[[x√ ]\]/gi, "")
    .replace(/^`([^`]*)`$/, "$1")
    .replace(/`([^`]*)`/g, (_, code) => (/^(?:[\da-f]{7,40}|v?\d[\w.-]*)$/.test(code) ? code : "code"))
    .replaceAll("’", "'")
    .replace(/[_*]/g, " ")
    .trim();
}
