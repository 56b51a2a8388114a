/** Evidence items that keep their meaning in another record, or once their neighbours have left. */

import type { EvidenceFields } from "../../../schema/evidence.ts";
import { applySplices } from "../../base/text/splice.ts";
import type { Citation } from "../../catalogue/model/cite.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Evidence, Finding } from "../../catalogue/model/model.ts";
import { shortHash } from "../../code/tracing/checkout.ts";
import { pinCitations } from "../../code/tracing/pins.ts";
import type { Code } from "./code.ts";

export function fieldsOf({ anchor: _anchor, citations: _citations, ...fields }: Evidence): EvidenceFields {
  return fields;
}

/** The items as one list. A short name or a bare line is spelt out where it would now mean another file. */
export function keepCitedPaths(items: readonly Evidence[]): EvidenceFields[] {
  const pathsOf = (item?: Evidence): string | undefined => item?.citations.map(({ path }) => path).join("\n");
  const reread = readEvidence(items.map(fieldsOf));
  return items.map((item, index) =>
    item.citations.length === 0 || pathsOf(item) === pathsOf(reread[index]) ? fieldsOf(item) : withFullPaths(item),
  );
}

function withFullPaths(item: Evidence): EvidenceFields {
  const fullPaths = item.citations.flatMap(({ path, pathSpan }) => (pathSpan ? [{ ...pathSpan, text: path }] : []));
  const [first] = item.citations;
  const path = first && !first.pathSpan ? first.path : item.path;
  return { ...fieldsOf(item), text: applySplices(item.text, fullPaths), ...(path && { path }) };
}

/** An item's text with these in place of its citations. By default, that leaves only its words. */
export function replaceCitations({ text, citations }: Evidence, replacements: string[] = []): string {
  const splices = citations.map(({ span }, index) => ({ ...span, text: replacements[index] ?? "" }));
  return applySplices(text, splices);
}

/** The citations that a pin is about: those of lines in the repository. */
export function citedLines({ citations }: Pick<Evidence, "citations">): Citation[] {
  return citations.filter(({ start, external }) => start && !external);
}

export function citesLines(item: Evidence): boolean {
  return citedLines(item).length > 0;
}

/** The finding's items, each with its pin as its own `commit`, since neither the record's nor its history moves along. */
export function withOwnPins(code: Code, record: Finding): Evidence[] {
  const unpinned = record.commit ? [] : record.evidence.filter((item) => citesLines(item) && !item.commit);
  const found = new Map<Evidence, string>();
  for (const [checkout, items] of groupBy(unpinned, (item) => code.cloneFor(item)?.checkout)) {
    const cited = items.flatMap((item) => item.citations.map((citation) => ({ record, item, citation })));
    const pinnings = checkout?.head ? pinCitations(checkout, cited) : [];
    for (const item of items) {
      const own = pinnings.filter((_, index) => cited[index]?.item === item);
      // Lines that were found by their fingerprint have other numbers in that commit.
      const [commit, ...others] = new Set(own.map(({ pin, place }) => (place ? undefined : pin?.commit)));
      if (commit && others.length === 0) found.set(item, shortHash(commit));
    }
  }
  return record.evidence.map((item) =>
    citesLines(item) ? { ...item, commit: item.commit ?? record.commit ?? found.get(item) } : item,
  );
}

/** Gives an item the pin of its record, which is about to lose it. */
export function withPin(commit: string | undefined, item: Evidence): Evidence {
  return item.commit || item.citations.length === 0 ? item : { ...item, commit };
}

/** Drops a pin that only repeats the one of the record which takes the item. */
export function withoutRedundantPin(commit: string | undefined, item: Evidence): Evidence {
  return item.commit === commit ? { ...item, commit: undefined } : item;
}
