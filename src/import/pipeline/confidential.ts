/** Issues that their tracker keeps from the public stay out of the catalogue, which is published. */
import type { Draft } from "./draft.ts";

const PLAIN_NO = /^(?:no?|false|0|none|public|(?:not |non-)confidential)$/i;
/** Beside "Integrity", a field named "Confidentiality" rates a vulnerability's impact. */
const IMPACT = /^(?:low|medium|high|partial|complete|[lmh])$/i;

/** Each team names its own levels, so only a plain "no" is taken for one. */
export function isConfidential({ confidentiality = [], stated }: Draft): boolean {
  const ratesImpact = Object.keys(stated.extra ?? {}).some((label) => /^integrity/i.test(label));
  return confidentiality.some((value) => !PLAIN_NO.test(value) && !(ratesImpact && IMPACT.test(value)));
}
