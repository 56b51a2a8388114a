/**
 * Whether some words close a finding. A wrong "fixed" hides a defect, so a word about the ticket closes only alone or
 * with a reference, and only a verdict on the defect may give a reason.
 */
import { anyOf, undecorated } from "./phrases.ts";

export type Closing = "fixed" | "withdrawn";

const FIXED_VERDICT = anyOf("fixed remediated patched corrected");
const WITHDRAWN_VERDICT = anyOf(`w(?:on'?t|ill_not)_(?:fix|do) not_an?_(?:bug|defect|problem|issue) false_positives?
  not_(?:planned|applicable|reproducible|needed) can(?:'?t|not)_reproduce work(?:s|ing)?_as_(?:designed|intended|expected)
  (?:by|as)_design(?:ed)? no_longer_(?:applies|applicable|relevant|needed|reproducible) withdrawn risk_accepted
  accepted_risks? out_of_scope duplicates?`);
const FIXED_TICKET = anyOf(
  "done (?:re)?solved closed completed? shipped merged released deployed implemented addressed",
);
const WITHDRAWN_TICKET = anyOf(`dup invalid moot rejected declined dismissed obsolete outdated cancell?ed dropped
  abandoned superseded`);
/** "Removed" may be said of the faulty code, or of a ticket that was taken off the backlog. */
const FILLER = anyOf("and as now already fully verified tested confirmed removed yes y x true");

const VERDICT = new RegExp(`^(?:${FIXED_VERDICT}|${WITHDRAWN_VERDICT})$`, "i");
const WITHDRAWN = `${WITHDRAWN_VERDICT}|${WITHDRAWN_TICKET}`;
const CLOSING_WORD = new RegExp(`\\b(?:${FIXED_VERDICT}|${FIXED_TICKET}|${WITHDRAWN}|archived|removed)\\b`, "i");
const NEXT_WORD = new RegExp(
  String.raw`^(?<gap>[\s.,;:()[\]/&+→—–-]*)(?:(?:(?<withdrawn>${WITHDRAWN})|(?<fixed>${FIXED_VERDICT}|${FIXED_TICKET})|${FILLER})(?![\w'-]))?`,
  "i",
);

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|t?ember|ober)?\\.?";
const DATE = anyOf(String.raw`\d{4}-\d\d(?:-\d\d)?(?:[T\s][\d:]{5,8}Z?)? \d{1,4}[/.]\d\d?[/.]\d{1,4}
  (?:\d\d?_)?${MONTH}(?:_\d\d?,?)?_\d{4} \d\d?_${MONTH} ${MONTH}_\d\d?`);
const WORK = anyOf("[PM]Rs? (?:pull|merge)_request commits? issue ticket task release version build sprint phase");
const TOKEN = anyOf(String.raw`https?://[^\s)]+ [#!]\d+ @[\w-]+ v\d+[\w.-]* [a-z]?\d+\.\d+[\w.-]* ${WORK}_#?\d[\w.-]*
  (?=[a-f]*\d)[\da-f]{7,40} [a-z]{1,12}(?:-[a-z\d]+){0,3}-\d+[a-z]? (?:main|master|trunk)(?!\s\w)`);
/** A date, a version, a commit, an id or a branch, with the word that leads to it. */
const REFERENCE = new RegExp(
  String.raw`(?<![\w-])(?:(?:in|on|at|by|via|with|of|since|see|as of) )?(?:${WORK} )?(?:${DATE}|${TOKEN})(?!\w)`,
  "gi",
);
/** A reference to work that has a name and no number, as in "✅ Done (final PR)". */
const NAMED_WORK = /^[\w-]+ (?:[PM]R|commit|release|sprint|phase|sweep|pass|refactor|rewrite)\W*$/i;
/** "Done by 3 May" is a deadline, "Fixed on node-20" leaves others, "Won't fix in v1" is put off, and "Fixed*" has a footnote. */
const QUALIFIED = new RegExp(
  String.raw`^[^:—–(]{0,20}?\b(?:by (?:${DATE}|v\d|\d+\.\d)|on (?!${DATE})\S*\d|(?:fix|do|planned|scope) (?:in|for) )|^[^*]+\*$|~~`,
  "i",
);

/** A reason is one statement. A second one, or a bracket that names a place, may say in any words that work remains. */
const GOES_ON =
  /(?<!\b(?:e\.g|i\.e|vs|etc))[.;!] +\P{L}*(?!verified|tested)\p{L}|^\w+ \((?:(?:on|in|for) [^)]+|(?!verified|tested|confirmed)\p{L}+)\)/iu;
/** These take any verdict back. */
const HEDGE = new RegExp(
  `\\?|\\b${anyOf(String.raw`but however except unless until maybe perhaps probably possibly supposedly disputed yet for_now
    part(?:ly|ial|ially) in_part mostly temporar\w+ re_open\w* revisit\w* revert\w* rolled_back regress(?:ed|es|ion_in)
    recurr(?:ed|s) c[ao]mes?_back hopefully allegedly we_th(?:ink|ought) in_theory time_being this_sprint
    re_(?:introduc|appear|surfac|occurr)ed backed_out undone (?:is|it's)_back over(?:ruled|turned) ^by_mistake ^in_error(?!\s\w)`)}\\b`,
  "i",
);
/** These agree with "won't fix", and not with "fixed". */
const UNFINISHED = new RegExp(
  `\\b${anyOf(String.raw`still remaining pending await\w* todo wip planned deferred postponed workaround follow_up
    un(?:merged|released|tested|verified|resolved) incomplete diagnos\w+ investigat\w+ not_\w+ed
    waiting in_(?:review|progress) tbd to_be_\w+ed half (?:\d+|one|two)_of_(?:\d+|two|three) caveats? stopgap mitigated
    unconfirmed eta no_(?:code_)?changes?(?!\s\w) (?:re_test|QA|verification)_(?:failed|rejected) (?:failed|rejected_by)_(?:re_test|QA)
    (?:broken?|fail(?:s|ing)|happen(?:s|ed|ing)|seen)_again is_reproducible`)}\\b`,
  "i",
);
/** An account of a fix uses these freely, so they count only among its first words. */
const UNFINISHED_AT_FIRST =
  /^(?:\S+ ){0,2}\W*(?:not?(?! longer)|never|\w+n't|open|only|draft|needs?|should|will|later|next|future|again|local(?:ly)?|fail(?:s|ing)|crashes|hangs|broken|persists|remains)\b/i;

export const TICK = /[✅✔✓☑]|\[[x√]\]|:(?:white_check_mark|heavy_check_mark):/iu;
export const WARNING_SIGN = /[❌✗✘⚠❓❔⏳⌛🚧🔄🔁⏸⬜☐]|\[ \]|:(?:x|warning|question|construction):/u;

export function mentionsClosing(text: string): boolean {
  return CLOSING_WORD.test(bareWords(text)) || TICK.test(text);
}

export function isVerdict(text: string): boolean {
  return splitReason(text).hasVerdict;
}

/** Undefined unless the words plainly close a finding. */
export function readClosing(text: string): Closing | undefined {
  const { closing, hasVerdict, reason, isSetOff } = splitReason(text);
  if (isTakenBack(text) || (closing === "fixed" && GOES_ON.test(bareWords(text)))) return undefined;
  if (reason) return isSetOff && (hasVerdict || (TICK.test(text) && NAMED_WORK.test(reason))) ? closing : undefined;
  // "✅ Confirmed" ticks off the defect, and not its fix.
  const isTicked = text.trim().search(TICK) === 0 && !/confirmed|verified|tested/i.test(text);
  return closing ?? (isTicked ? "fixed" : text.trim() === "🚫" ? "withdrawn" : undefined);
}

/** Whether the words say that work remains, whichever closing word they open with. */
export function isTakenBack(text: string): boolean {
  const { closing, reason } = splitReason(text);
  if (QUALIFIED.test(text.slice(0, 60)) || HEDGE.test(reason)) return true;
  return (
    closing !== "withdrawn" && (WARNING_SIGN.test(text) || UNFINISHED.test(reason) || UNFINISHED_AT_FIRST.test(reason))
  );
}

/** Takes the closing words off the front. In "Closed as duplicate", the second says how it was closed. */
function splitReason(text: string): { closing?: Closing; hasVerdict: boolean; reason: string; isSetOff: boolean } {
  let [rest, hasVerdict] = [bareWords(text), false];
  let closing: Closing | undefined;
  for (;;) {
    const { 0: found = "", groups: { gap = "", withdrawn, fixed } = {} } = NEXT_WORD.exec(rest) ?? {};
    const reason = rest.slice(gap.length);
    const isSetOff = gap.trim() !== "" || /^(?:by|via|with) /i.test(reason);
    // In "Fixed: dropped the cache", the second closing word opens the reason.
    if (found === gap || (hasVerdict && isSetOff)) return { closing, hasVerdict, reason, isSetOff };
    closing = withdrawn ? "withdrawn" : (closing ?? (fixed ? "fixed" : undefined));
    hasVerdict ||= VERDICT.test(withdrawn ?? fixed ?? "");
    rest = rest.slice(found.length);
  }
}

/** Without decoration, references and code, which may hold any word and says nothing of the status. */
export function bareWords(text: string): string {
  return undecorated(text.slice(0, 2000))
    .replace(/\[[x√ ]\]/gi, "")
    .replace(/`([^`]*)`/g, (all, code) => (all === text || /^[\da-f]{7,40}$|^v?\d/.test(code) ? code : "code"))
    .replaceAll("’", "'")
    .replace(/[_*]/g, " ")
    .replace(REFERENCE, " ")
    .replace(/\s+/g, " ")
    .trim();
}
