/** Tests and merge requests that a finding's evidence plainly names. */
import type { EvidenceFields } from "../../../../schema/evidence.ts";
import { findIds } from "../../../catalogue/model/ids.ts";
import { topLevel } from "./brackets.ts";

const AND = / ?\/ ?|, | and /;
const listOf = (name: string): string => `${name}(?:(?:${AND.source})${name})*`;
/** `retry.deadline on node-redis / node-postgres`, at the start of an item. What follows says how those cells fare. */
const CELLS = new RegExp(
  String.raw`^(?<scenarios>${listOf(String.raw`[\w*-]+\.[\w.*-]+`)})(?: \(_*\))? on (?<backends>${listOf(String.raw`[\w*-]+`)})(?: \(_*\))?(?<outcome> (?:[—–] |fails|proves).*|$)`,
  "s",
);
const DISCLAIMER = /^\W*pass(?:es|ed)?\b|\bnot (?:here|proof|claimed|yet)\b/i;
const NAMED_TEST = /\b(?<verb>proven|witnessed|reproduced) by (?:the )?(?:test )?`(?<name>[^`]+)`/gi;

/** A fixed finding's proofs, or an open one's witnesses. */
export function testsIn(evidence: readonly EvidenceFields[], isFixed: boolean): string[] {
  const cells = evidence.flatMap(({ kind, text }) => {
    const words = kind === "conformance" ? topLevel(text.replaceAll("`", "")) : "";
    const { scenarios, backends = "", outcome = "" } = CELLS.exec(words)?.groups ?? {};
    // After "proves the fix", a later sentence sets other cells apart.
    const verdict = isFixed ? outcome.replace(/\. .*/s, "") : outcome;
    if (!scenarios || DISCLAIMER.test(verdict) || /^\W*proves\b/.test(outcome) !== isFixed) return [];
    return scenarios.split(AND).flatMap((scenario) => backends.split(AND).map((backend) => `${scenario}|${backend}`));
  });
  const named = evidence
    .flatMap(({ text }) => [...text.matchAll(NAMED_TEST)])
    .flatMap(({ groups }) => (/proven/i.test(groups?.verb ?? "") === isFixed ? (groups?.name ?? []) : []));
  return [...new Set([...cells, ...named])];
}

/** `!12` or `PR #12`. A bare `#12` may be an issue. */
export const MERGE_REQUEST = /(?<=\b(?:PR|MR|pull request) ?)#\d+|(?<!\w)!\d+/gi;
const BEFORE_A_FIX = /\b(?:fixed (?:by|in)|fix:|(?:the |post-)fix \() ?(?:(?:PR|MR|pull request) ?)?$/i;

/** The requests that the evidence calls the fix. One that follows another record's id is that record's fix. */
export function fixesIn(evidence: readonly EvidenceFields[]): string[] {
  const fixes = evidence.flatMap(({ text }) =>
    [...text.matchAll(MERGE_REQUEST)].flatMap(({ 0: request, index }) => {
      const before = text.slice(Math.max(0, index - 40), index);
      return BEFORE_A_FIX.test(before) && !findIds(before).some(({ id }) => /^[A-Z]+-\d/.test(id)) ? request : [];
    }),
  );
  return [...new Set(fixes)];
}

const CALLED_OPEN =
  /\b(?:open|pending|unmerged|draft) (?:[PM]R|(?:pull|merge) request)? ?[#!]\d+(?: ?(?:\/|,|and) ?[#!]\d+)*|(?:[PM]R ?)?[#!]\d+ \(?(?:is )?(?:still )?(?:open|unmerged|in review|not yet merged)\b/gi;

/** The requests that the evidence calls open. One that follows another record's id is about that record. */
export function openRequestsIn(evidence: readonly EvidenceFields[]): string[] {
  const requests = evidence.flatMap(({ text }) =>
    [...text.matchAll(CALLED_OPEN)].flatMap(({ 0: words, index }) =>
      findIds(text.slice(Math.max(0, index - 40), index)).some(({ id }) => /^[A-Z]+-\d/.test(id))
        ? []
        : (words.match(MERGE_REQUEST) ?? []),
    ),
  );
  return [...new Set(requests)];
}
