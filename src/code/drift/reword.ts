/** Changes paths and numbers in a record's evidence, so that each citation reads back as exactly what is intended. */
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { applySplices, type Splice } from "../../base/text/splice.ts";
import { type Citation, formatCitation } from "../../catalogue/model/cite.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import type { Evidence } from "../../catalogue/model/model.ts";
import type { Place } from "../tracing/source-text.ts";

export interface Rewording {
  splices: Splice[];
  /** The item as it then reads. */
  fields: EvidenceFields;
}

/**
 * A bare `:901` or a short name leans on what stands before it, even in another item. So this changes the numbers,
 * reads the result, and writes a path out wherever a citation would otherwise mean another file. It returns the index
 * of an item that no wording puts right.
 */
export function reword(evidence: readonly Evidence[], intended: Map<Citation, Place>): Rewording[] | number {
  const spelledOut = new Set<Citation>();
  const intendedFor = (citation: Citation): Place => intended.get(citation) ?? citation;
  for (;;) {
    const rewordings = evidence.map((item) => rewordItem(item, intendedFor, spelledOut));
    const reread = readEvidence(rewordings.map(({ fields }) => fields));
    const isRight = (citation: Citation, read?: Citation): boolean =>
      read?.external === citation.external && formatCitation(read) === formatCitation(intendedFor(citation));

    const index = evidence.findIndex(({ citations }, at) => {
      const read = reread[at]?.citations ?? [];
      return read.length !== citations.length || citations.some((each, place) => !isRight(each, read[place]));
    });
    if (index < 0) return rewordings;
    const wrong = evidence[index]?.citations.find((each, place) => !isRight(each, reread[index]?.citations[place]));
    if (!wrong || spelledOut.has(wrong)) return index;
    spelledOut.add(wrong);
  }
}

function rewordItem(
  { citations, anchor: _, ...fields }: Evidence,
  intendedFor: (citation: Citation) => Place,
  spelledOut: Set<Citation>,
): Rewording {
  const splices: Splice[] = [];
  for (const [index, citation] of citations.entries()) {
    const { span, pathSpan, linesSpan } = citation;
    const wanted = intendedFor(citation);
    const needsPath = spelledOut.has(citation);
    if (needsPath && pathSpan) splices.push({ ...pathSpan, text: wanted.path });
    if (!linesSpan) continue;

    const numbers = renumber(fields.text.slice(linesSpan.from, linesSpan.to), citation, wanted);
    const usesPathField = index === 0 && fields.path !== undefined;
    if (needsPath && !pathSpan && usesPathField) fields.path = wanted.path;
    if (needsPath && !pathSpan && !usesPathField) {
      const marks = fields.text.slice(span.from, linesSpan.from).replace(":", "");
      splices.push({ from: span.from, to: linesSpan.to, text: `${wanted.path}:${marks}${numbers}` });
    } else if (wanted.start !== citation.start || wanted.end !== citation.end)
      splices.push({ ...linesSpan, text: numbers });
  }
  return { splices, fields: { ...fields, text: applySplices(fields.text, splices) } };
}

/** Keeps the dash or the `L` that was typed between the numbers. */
function renumber(typed: string, old: Citation, { start, end }: Place): string {
  if (start === old.start && end === old.end) return typed;
  const between = /\D+/.exec(typed)?.[0];
  const isOneLine = start === end && (between === undefined || old.start !== old.end);
  return isOneLine ? String(start) : `${start}${between ?? "-"}${end}`;
}
