/** Evidence that `set` adds to a record or rewrites, treated as `new` treats it. */
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import type { Code } from "./code.ts";
import { fieldsOf } from "./move-evidence.ts";
import { withCitedPaths } from "./paths.ts";
import { pinToHead, withFingerprints } from "./pin.ts";

export interface Citer {
  /** Writes paths as records cite them, and pins lines that an older pin would otherwise claim. `old` is what it replaces. */
  cite(
    typed: EvidenceFields,
    earlier: readonly EvidenceFields[],
    context?: { old: EvidenceFields; isCommitGiven: boolean },
  ): EvidenceFields;
  /** No pin fits uncommitted lines. So if `cite` met some, this moves the record's `commit` to its other items. */
  movePin(fields: { commit?: string; evidence?: EvidenceFields[] }): typeof fields;
  /** Grows with each call. */
  advice: string[];
}

/** With `givenCommit`, the author has said which commit the record's lines are counted in. */
export function createCiter(code: Code, record: CatalogueRecord, givenCommit?: string): Citer {
  const advice: string[] = [];
  const uncommitted = new Set<string>();
  return {
    advice,
    cite(typed, earlier, context) {
      const item = withCitedPaths(code, typed);
      const placesIn = (each: EvidenceFields): string =>
        String(
          readEvidence([...earlier, each])
            .at(-1)
            ?.citations.map(formatCitation),
        );
      const isKnown = context
        ? placesIn(context.old) === placesIn(item)
        : record.evidence.some(({ text }) => text === item.text);
      if (isKnown) return item;
      // Without an older pin, the commit that adds the item will be its pin.
      if (givenCommit || context?.isCommitGiven || !(item.commit || record.commit || record.imported))
        return withFingerprints(code, [item], givenCommit ?? record.commit, earlier)[0] ?? item;

      const pinned = pinToHead(code, [{ ...item, commit: undefined }], earlier);
      const [result = item] = withFingerprints(code, pinned.evidence, undefined, earlier);
      advice.push(...pinned.advice);
      if (pinned.hasUncommitted) uncommitted.add(result.text);
      else if (!result.commit) return item;
      return isSameCommit(result.commit, record.commit) ? { ...result, commit: undefined } : result;
    },

    movePin({ commit, evidence = [] }) {
      if (!commit || uncommitted.size === 0 || record.invalid.includes("evidence")) return {};
      advice.push(`So that it doesn't claim those lines, the \`commit\` of ${record.id} went to its older items.`);
      const pinned = readEvidence(evidence).map((item) =>
        item.citations.length === 0 || uncommitted.has(item.text) ? item : { ...item, commit: item.commit ?? commit },
      );
      return { commit: undefined, evidence: pinned.map(fieldsOf) };
    },
  };
}

/** Either may be abbreviated. */
function isSameCommit(a?: string, b?: string): boolean {
  return a !== undefined && b !== undefined && (a.startsWith(b) || b.startsWith(a));
}
