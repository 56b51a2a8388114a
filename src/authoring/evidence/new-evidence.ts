/** Evidence that `set` adds or rewrites, treated as `new` treats it. */
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import type { Catalogue, CatalogueRecord } from "../../catalogue/model/model.ts";
import type { SetPlan } from "../edit/edit.ts";
import { rewriteFields } from "../edit/rewrite-fields.ts";
import type { Cite } from "../edit/set-items.ts";
import { type Code, type CodeOptions, openCode } from "./code.ts";
import { withFingerprints } from "./fingerprints.ts";
import { fieldsOf } from "./move-evidence.ts";
import { withCitedPaths } from "./paths.ts";
import { pinToHead } from "./pin.ts";

export interface NewEvidence {
  /** Writes paths as records cite them, and pins lines that an older pin would otherwise claim. */
  cite: Cite;
  /** No pin fits uncommitted lines. So if `cite` gave the record some, this moves its `commit` to its other items. */
  movePin(record: CatalogueRecord): SetPlan;
  /** Grows with each call of `cite`. */
  advice: string[];
}

export function newEvidence(catalogue: Catalogue, options: CodeOptions): NewEvidence {
  const { config } = catalogue;
  const advice: string[] = [];
  const uncommitted = new Set<string>();
  const keyOf = ({ id }: CatalogueRecord, { text }: EvidenceFields): string => `${id} ${text}`;
  let codes: Code[] | undefined;

  return {
    advice,
    cite(record, typed, { earlier, old, isCommitGiven }) {
      codes ??= openCode(catalogue, options);
      const item = withCitedPaths(config, codes, typed);
      const placesOf = (each: EvidenceFields): string | undefined =>
        readEvidence([...earlier, each])
          .at(-1)
          ?.citations.map(formatCitation)
          .join();
      const isNew = old ? placesOf(old) !== placesOf(item) : record.evidence.every(({ text }) => text !== item.text);
      if (!isNew) return item;
      const fingerprinted = (each: EvidenceFields, commit?: string): EvidenceFields =>
        withFingerprints(config, codes ?? [], [each], { commit, earlier })[0] ?? each;
      // Without an older pin, the commit that adds the item will be its pin.
      if (isCommitGiven || !(item.commit || record.commit || record.imported))
        return fingerprinted(item, record.commit);

      const pinned = pinToHead(config, codes, [{ ...item, commit: undefined }], earlier);
      const result = fingerprinted(pinned.evidence[0] ?? item);
      advice.push(...pinned.advice);
      if (pinned.hasUncommitted) uncommitted.add(keyOf(record, result));
      else if (!result.commit) return item;
      return isSameCommit(result.commit, record.commit) ? { ...result, commit: undefined } : result;
    },

    movePin(record) {
      const isUncommitted = (item: EvidenceFields): boolean => uncommitted.has(keyOf(record, item));
      if (!record.commit || !record.evidence.some(isUncommitted)) return { changes: [], files: [] };
      const evidence = record.evidence.map((item) =>
        item.commit || item.citations.length === 0 || isUncommitted(item)
          ? fieldsOf(item)
          : { ...fieldsOf(item), commit: record.commit },
      );
      const { changes, files } = rewriteFields(record, { commit: undefined, evidence });
      advice.push(`So that it doesn't claim those lines, the \`commit\` of ${record.id} went to its older items.`);
      return { changes: changes.filter(({ field }) => field === "commit"), files };
    },
  };
}

/** Either may be abbreviated. */
function isSameCommit(a?: string, b?: string): boolean {
  return a !== undefined && b !== undefined && (a.startsWith(b) || b.startsWith(a));
}
