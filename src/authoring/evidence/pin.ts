/** Pins new evidence to the last commit, so that its lines can be followed from the moment that it is filed. */
import type { Config } from "../../../schema/config.ts";
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { type Citation, formatCitation } from "../../catalogue/model/cite.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import { toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { type Intended, reword } from "../../code/drift/reword.ts";
import { shortHash } from "../../code/tracing/checkout.ts";
import { followBlock } from "../../code/tracing/follow-block.ts";
import type { Code } from "./code.ts";
import { citesLines } from "./move-evidence.ts";
import { codeOf } from "./paths.ts";

export interface Pinned {
  evidence: EvidenceFields[];
  /** What uncommitted edits made of the pins. */
  advice: string[];
  /** Some lines are on the disk and not in the commit. */
  hasUncommitted?: boolean;
}

/**
 * The author counts lines in the working tree. An item is pinned only if the commit has every line that it cites.
 * A bare line or a short name may lean on the `earlier` items of the record.
 */
export function pinToHead(
  config: Config,
  codes: readonly Code[],
  items: readonly EvidenceFields[],
  earlier: readonly EvidenceFields[] = [],
): Pinned {
  const evidence = readEvidence([...earlier, ...items]);
  let hasUncommitted = false;
  const intended = new Map<Citation, Intended>();
  const advice: string[] = [];

  const pins = evidence.slice(earlier.length).map((item) => {
    const code = item.commit ? undefined : codeOf(config, codes, item);
    const head = code?.at("HEAD");
    if (!code || !head) return item.commit;
    const cited = item.citations.flatMap((citation) => inHead(code, citation) ?? []);
    const uncommitted = cited.filter(({ committed }) => !committed).map(({ citation }) => formatCitation(citation));
    if (uncommitted.length > 0) {
      hasUncommitted = true;
      advice.push(`${uncommitted.join(", ")} is not committed yet, so it has no pin. Commit it with the record.`);
    }
    if (cited.length === 0 || uncommitted.length > 0) return undefined;

    for (const { citation, committed } of cited) {
      if (!committed || committed.start === citation.start) continue;
      intended.set(citation, committed);
      advice.push(
        `${formatCitation(citation)} is written as ${formatCitation(committed)}, its place in the last commit.`,
      );
    }
    return shortHash(head.hash);
  });

  const reworded = reword(evidence, intended);
  if (typeof reworded === "number") return { evidence: [...items], advice: [] };
  const pinned = reworded.slice(earlier.length).map(({ fields }, index) => ({ ...fields, commit: pins[index] }));
  return { evidence: pinned, advice, hasUncommitted };
}

/** Undefined for a citation of no lines, or of lines that aren't there. */
function inHead(code: Code, citation: Citation): { citation: Citation; committed?: Intended } | undefined {
  const { path, start, end = start, external } = citation;
  if (external || start === undefined || end === undefined) return undefined;
  const file = toRepositoryPath(code.checkout.repository, path);
  const before = code.working.read(file);
  if (!before || end < start || end > before.lines.length) return undefined;

  const after = code.at("HEAD")?.read(file);
  if (!after) return { citation };
  const isUntouchedSoFar = before.lines.slice(0, end).every((line, index) => line === after.lines[index]);
  const from = isUntouchedSoFar ? start - 1 : followBlock({ before, after }, { from: start - 1, to: end });
  return {
    citation,
    committed: from === undefined ? undefined : { path, start: from + 1, end: from + 1 + end - start },
  };
}

/** One pin for the record says the same as the same pin on each item that cites lines. */
export function withSharedPin(items: readonly EvidenceFields[]): { commit?: string; evidence: EvidenceFields[] } {
  const citing = readEvidence(items).filter(citesLines);
  const commit = citing[0]?.commit;
  if (!commit || citing.some((item) => item.commit !== commit || item.repo)) return { evidence: [...items] };
  return { commit, evidence: items.map((item) => (item.commit === commit ? { ...item, commit: undefined } : item)) };
}
