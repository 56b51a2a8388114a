import { hash } from "node:crypto";
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { type Citation, findCitations, rememberPaths, type ShortNames } from "./cite.ts";
import type { CatalogueRecord, Evidence } from "./model.ts";

/** Finds each item's citations, in the light of the items before it, and gives it its anchor. */
export function readEvidence(items: readonly EvidenceFields[]): Evidence[] {
  const earlier: ShortNames = new Map();
  let lastFile: string | undefined;
  const cited = items.map((item) => {
    const path = item.path ?? (startsWithBareLine(item.text) ? lastFile : undefined);
    const citations = findCitations(item.text, { path, earlier, ports: item.kind === "live" });
    rememberPaths(earlier, citations);
    lastFile = fileInForce(item.text, citations) ?? lastFile;
    return { ...item, citations };
  });

  // Items that differ only in their numbers need the numbers, or a link to one could land on the other.
  const byWords = cited.map((item) => item.id ?? anchorByWords(item));
  const taken = new Set<string>();
  return cited.map((item, index) => {
    const plain = byWords[index] ?? "";
    const isShared = !item.id && byWords.indexOf(plain) !== byWords.lastIndexOf(plain);
    const base = isShared ? anchorByLines(item) : plain;
    let unique = base;
    for (let copy = 2; taken.has(unique); copy++) unique = `${base}-${copy}`;
    taken.add(unique);
    return { ...item, anchor: unique };
  });
}

/**
 * The anchors that each item has had, or would have, beside other items: one changes its anchor when a twin comes or goes.
 * A link that was made before a twin came leads to the first of them.
 */
export function otherAnchors(items: readonly Evidence[]): Map<Evidence, string> {
  const taken = new Set(items.map(({ anchor }) => anchor));
  const others = new Map<Evidence, string>();
  for (const item of items) {
    const other = [anchorByWords(item), anchorByLines(item)].find((each) => !taken.has(each));
    if (other && taken.add(other)) others.set(item, other);
  }
  return others;
}

/** `:817 (…)` or `also :817`. */
export function startsWithBareLine(text: string): boolean {
  return /^(?:\w+ )?`?:\d/.test(text);
}

/** The file that a bare line would go on with at the end of this text: the last one cited outside brackets. */
export function fileInForce(text: string, citations: readonly Citation[]): string | undefined {
  let [depth, position] = [0, 0];
  let file: string | undefined;
  for (const { span, path } of citations) {
    for (const character of text.slice(position, span.from)) {
      if (character === "(") depth++;
      if (character === ")" && depth > 0) depth--;
    }
    position = span.to;
    if (depth === 0) file = path;
  }
  return file;
}

/** What `new` writes until a finding's first real item is added. */
export const NO_EVIDENCE_YET = "No evidence yet. Cite the code as path:lines, or say what was observed.";

export function isPlaceholder({ kind, text }: EvidenceFields): boolean {
  return kind === "note" && text === NO_EVIDENCE_YET;
}

/** Whether an item's citations say where the defect is. Contrast, for one, cites code that is right. */
export function isDefectSite(item: EvidenceFields): boolean {
  return item.kind === "source";
}

export interface DefectSite {
  item: Evidence;
  citation: Citation;
}

/** The citations of a record's defect sites, leaving out those in dependencies. */
export function defectSites({ evidence }: Pick<CatalogueRecord, "evidence">): readonly DefectSite[] {
  const sites: DefectSite[] = [];
  for (const item of evidence.filter(isDefectSite))
    for (const citation of item.citations) if (!citation.external) sites.push({ item, citation });
  return sites;
}

function anchorByLines({ kind, path, text }: EvidenceFields): string {
  return anchor(kind, `${path}${text}`);
}

function anchorByWords({ kind, text, citations }: Omit<Evidence, "anchor">): string {
  let [words, position] = ["", 0];
  for (const { linesSpan } of citations) {
    if (!linesSpan) continue;
    words += text.slice(position, linesSpan.from);
    position = linesSpan.to;
  }
  return anchor(kind, words + text.slice(position));
}

function anchor(kind: string, text: string): string {
  const words = text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
  return `${kind}-${hash("sha1", words).slice(0, 6)}`;
}

/** An anchor comes from an item's words, so an item that is reworded keeps the old one as its `id`. */
export function withSameAnchors(old: readonly Evidence[], items: EvidenceFields[]): EvidenceFields[] {
  const anchors = readEvidence(items).map(({ anchor }) => anchor);
  const kept = items.map((item, index) =>
    item.id || !old[index] || anchors[index] === old[index].anchor ? item : { ...item, id: old[index].anchor },
  );
  return kept.some((item, index) => item !== items[index]) ? withSameAnchors(old, kept) : items;
}
