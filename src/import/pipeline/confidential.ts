/** Issues that their tracker keeps from the public stay out of the catalogue, which is published. */
import { count } from "../../../schema/wording.ts";
import { roleNamed } from "../tables/names.ts";
import { type Context, type Draft, type Note, type Origin, skipped } from "./draft.ts";

const PLAIN_NO = /^(?:no?|false|0|none|public|(?:not |non-)confidential)$/i;
/** Beside "Integrity", a field named "Confidentiality" rates a vulnerability's impact. */
const IMPACT = /^(?:low|medium|high|partial|complete|[lmh])$/i;

/** Each team names its own levels, so only a plain "no" is taken for one. */
export function isConfidential({ confidentiality = [], stated }: Draft): boolean {
  const ratesImpact = Object.keys(stated.extra ?? {}).some((label) => /^integrity/i.test(label));
  return confidentiality.some((value) => !PLAIN_NO.test(value) && !(ratesImpact && IMPACT.test(value)));
}

/** Fields whose names may mean something else, as "Classification" does in Bugzilla, so that their values decide. */
const RESTRICTIONS: [label: RegExp, value: RegExp][] = [
  [
    /visib|classification|sensitivity|privacy|view.?(?:status|state)|^security$/i,
    /^(?:(?:highly|strictly|company|top) )?(?:confidential|private|internal|secret|restricted|embargoed|staff)(?: use)?(?: only)?$/i,
  ],
  [/^(?:is.?)?public\??$/i, /^(?:no?|false|0)$/i],
  [/^(?:is.?)?internal(?:.?only)?\??$/i, /^(?:y(?:es)?|true|x|1)$/i],
  [/^tlp$/i, /red|amber/i],
  [/^(?:labels?|tags?)$/i, /(?:^|[,;] ?)(?:confidential|embargoed)(?:$|[,;])/i],
];

/** Whether a field that is not named for confidentiality keeps its issue from the public all the same. */
export function isRestriction(label: string, text: string): boolean {
  return RESTRICTIONS.some(([name, value]) => name.test(label) && value.test(text));
}

/** What a field says against publishing its issue, as an entry of a draft's `confidentiality`. */
export function readRestriction(label: string, text: string, context: Context): string | undefined {
  if (roleNamed(label, context)?.role === "confidential") return text && !PLAIN_NO.test(text) ? text : undefined;
  return isRestriction(label, text) ? `${label}: ${text}` : undefined;
}

/** A column or a key such as "Internal notes". */
export function isInternalLabel(label: string): boolean {
  return /\b(?:internal|private|confidential|restricted)[ _-]?(?:comment|note|remark)s?\b/i.test(label);
}

/** One note for all the rows that lost a comment. */
export function internalComments(rows: readonly Origin[]): Note[] {
  const message = `Comments that are internal, or may be, on ${count(rows.length, "issue")}. Pass --include-confidential to import them.`;
  return rows.slice(0, 1).map((origin) => skipped(origin, message));
}
