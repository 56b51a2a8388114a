/** Pins new evidence to the last commit, so that its lines can be followed from the moment that it is filed. */
import { isDeepStrictEqual } from "node:util";
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { hasLanded } from "../../base/git/refs.ts";
import { type Citation, formatCitation } from "../../catalogue/model/cite.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import { reword } from "../../code/drift/reword.ts";
import { shortHash } from "../../code/tracing/checkout.ts";
import { fingerprintItem } from "../../code/tracing/fingerprint.ts";
import { followBlock } from "../../code/tracing/follow-block.ts";
import type { Place } from "../../code/tracing/source-text.ts";
import type { Clone, Code } from "./code.ts";
import { citedLines, citesLines } from "./move-evidence.ts";

/**
 * The author counts lines in the working tree. An item is pinned only if the commit has every line that it cites.
 * A bare line or a short name may take its file from the `earlier` items of the record.
 */
export function pinToHead(
  code: Code,
  items: readonly EvidenceFields[],
  earlier: readonly EvidenceFields[] = [],
): { evidence: EvidenceFields[]; advice: string[]; hasUncommitted?: boolean } {
  const evidence = readEvidence([...earlier, ...items]);
  const moved = new Map<Citation, Place>();
  const advice: string[] = [];
  let hasUncommitted = false;

  const pins = evidence.slice(earlier.length).map((item) => {
    const clone = item.commit || !citesLines(item) ? undefined : code.cloneFor(item);
    const head = clone?.at("HEAD");
    if (!clone || !head) return item.commit;
    const found = citedLines(item).flatMap((citation) => findInHead(clone, citation) ?? []);
    const uncommitted = found.filter(({ place }) => !place).map(({ citation }) => formatCitation(citation));
    if (uncommitted.length > 0) {
      hasUncommitted = true;
      advice.push(`${uncommitted.join(", ")} is not committed yet, so it has no pin. Commit it with the record.`);
      return undefined;
    }
    for (const { citation, place = citation } of found) {
      if (place.start === citation.start) continue;
      moved.set(citation, place);
      advice.push(`${formatCitation(citation)} is written as ${formatCitation(place)}, its place in the last commit.`);
    }
    return found.length > 0 ? shortHash(head.hash) : undefined;
  });

  const reworded = reword(evidence, moved);
  if (typeof reworded === "number") return { evidence: [...items], advice: [] };
  const pinned = reworded.slice(earlier.length).map(({ fields }, index) => ({ ...fields, commit: pins[index] }));
  return { evidence: pinned, advice, hasUncommitted };
}

/** Undefined for lines that aren't on the disk either. */
function findInHead({ working, at }: Clone, citation: Citation): { citation: Citation; place?: Place } | undefined {
  const { path, start = 1, end = start } = citation;
  const before = working.read(path);
  if (!before || end < start || end > before.lines.length) return undefined;
  const after = at("HEAD")?.read(path);
  if (!after) return { citation };
  const isUntouchedSoFar = before.lines.slice(0, end).every((line, index) => line === after.lines[index]);
  const from = isUntouchedSoFar ? start - 1 : followBlock({ before, after }, { from: start - 1, to: end });
  return { citation, place: from === undefined ? undefined : { path, start: from + 1, end: from + 1 + end - start } };
}

/**
 * Gives a fingerprint to each item whose lines are not on the default branch yet, since their commit may never be.
 * `commit` is the pin of the items that have none of their own.
 */
export function withFingerprints(
  code: Code,
  items: readonly EvidenceFields[],
  commit?: string,
  earlier: readonly EvidenceFields[] = [],
): EvidenceFields[] {
  const evidence = readEvidence([...earlier, ...items]).slice(earlier.length);
  return evidence.map(({ fingerprint: _fingerprint, anchor: _anchor, citations, ...item }) => {
    const [cited, pin] = [citedLines({ citations }), item.commit ?? commit];
    const clone = cited.length > 0 ? code.cloneFor(item) : undefined;
    const base = clone?.at(pin ?? "HEAD");
    if (!clone || !base) return item;

    const version = pin ? base : clone.working;
    const isCommitted = cited.every(({ path }) => isDeepStrictEqual(base.read(path)?.lines, version.read(path)?.lines));
    if (isCommitted && hasLanded(clone.checkout.top, base.hash)) return item;
    const fingerprint = fingerprintItem(cited.map((citation) => [citation, version.read(citation.path)]));
    return fingerprint ? { ...item, fingerprint } : item;
  });
}

/** One pin for the record says the same as the same pin on each item that cites lines. */
export function withSharedPin(items: EvidenceFields[]): { commit?: string; evidence: EvidenceFields[] } {
  const citing = readEvidence(items).filter(citesLines);
  const commit = citing[0]?.commit;
  if (!commit || citing.some((item) => item.commit !== commit || item.repo)) return { evidence: items };
  return { commit, evidence: items.map((item) => (item.commit === commit ? { ...item, commit: undefined } : item)) };
}
