/** A cell of evidence as typed items. */
import { type EvidenceFields, kindNamed } from "../../../../schema/evidence.ts";
import { findCitations, formatCitation } from "../../../catalogue/model/cite.ts";
import { fileInForce, readEvidence, startsWithBareLine } from "../../../catalogue/model/evidence.ts";
import { findIds } from "../../../catalogue/model/ids.ts";
import type { Link } from "../../pipeline/draft.ts";
import { splitTopLevel, topLevel } from "./brackets.ts";

/** The items of a cell that is a bulleted list, which says exactly where each ends. */
export function bulletedItems(cell: string): string[] | undefined {
  const bullet = /^[•*-] /.exec(cell)?.[0];
  const items = bullet && cell.slice(2).split(`\n${bullet}`);
  return items ? items.map((item) => item.trim()).filter(Boolean) : undefined;
}

export function readEvidenceCell(cell: string): { items: EvidenceFields[]; links: Link[] } {
  const bullets = bulletedItems(cell);
  const typed = bullets?.map((text): EvidenceFields => labelled(text) ?? { kind: "source", text }) ?? splitItems(cell);
  // Our own export uses this bullet, and comes back as it was.
  const items = cell.startsWith("•") ? typed : typed.map(withPermalinkCited);

  let file: string | undefined;
  for (const [index, { text, citations }] of readEvidence(items).entries()) {
    const places = citations.length > 0 ? [...citations.map(({ span }) => span.to), 0] : [];
    const commit = places.map((at) => PIN.exec(text.slice(at, at + 100))?.[1]).find(Boolean);
    Object.assign(items[index] ?? {}, commit && { commit }, file && startsWithBareLine(text) && { path: file });
    file = fileInForce(text, citations) ?? file;
  }
  const related = bullets ? [] : items.filter(({ kind }) => kind === "related");
  return { items, links: related.flatMap(({ text }) => relatedIn(text)) };
}

/** The lines that a description cites, for a source that keeps no evidence apart from it. */
export function citedIn(prose: string): EvidenceFields[] {
  const cited = findCitations(prose).filter(({ start, external, pathSpan }) => start && !external && pathSpan);
  const permalinks = [...prose.matchAll(new RegExp(PERMALINK, "g"))].map(([address]) => address);
  const texts = [...new Set([...cited.map(formatCitation), ...permalinks])].slice(0, MOST_CITED);
  return texts.map((text) => withPermalinkCited({ kind: "source", text }));
}

const PERMALINK = /https?:\/\/[^\s()]{1,200}?\/blob\/([\da-f]{7,40})\/([^\s()#?]+)#L(\d+)(?:C\d+)?(?:-L?(\d+))?/;

/** An address of lines on a code host gives both a citation and its commit. */
function withPermalinkCited(item: EvidenceFields): EvidenceFields {
  const [, commit, path, start, end = start] = PERMALINK.exec(item.text) ?? [];
  if (!path) return item;
  const citation = formatCitation({ path, start: Number(start), end: Number(end) });
  const isCited = findCitations(item.text).some(({ start }) => start);
  return { ...item, commit, text: isCited ? item.text : `${citation} (${item.text})` };
}

/** A pasted stack trace cites far more than the defect. */
const MOST_CITED = 10;

export const COMMIT = "(?=\\d*[a-f])(?=[a-f]*\\d)[0-9a-f]{7,40}\\b";
/** `(before the fix, main f5c8a14bdf)` or `at f5c8a14bdf`, beside a citation. `(fixed in …)` names another version. */
const PIN = new RegExp(
  `^\`? ?(?:\\((?!fix)(?:[^():;]{0,40}[ @])?(?=\\S+\\))|(?:@|at|as of) ?(?:commit )?)\`?(${COMMIT})`,
  "i",
);

function splitItems(cell: string): EvidenceFields[] {
  const items: EvidenceFields[] = [];
  for (const piece of splitTopLevel(cell, /;\s|\n/g)) {
    const previous = items.at(-1);
    const item = labelled(piece) ?? introduced(piece);
    if (item) items.push(item);
    else if (previous && runsOn(previous, piece)) previous.text += `; ${piece}`;
    else items.push({ kind: "source", text: piece });
  }
  return items;
}

/** `contrast: text`. */
function labelled(piece: string): EvidenceFields | undefined {
  const [label = "", word = ""] = /^(\w+):\s+/.exec(piece) ?? [];
  const kind = kindNamed(word);
  return kind && { kind, text: piece.slice(label.length) };
}

/** A kind that opens its sentence with no colon: `severity S2: …`, `live (staging): …`, `consumer lib/a.ts:21`. */
function introduced(piece: string): EvidenceFields | undefined {
  if (/^not (?:yet )?reachable\b/i.test(piece)) return { kind: "note", text: piece };
  const [, word = "", text = ""] = /^(\w+) (.+)$/s.exec(piece) ?? [];
  const kind = kindNamed(word);
  const isLabel = kind === "severity" || /^\([^()]*\):/.test(text) || (kind === "consumer" && opensWithCitation(text));
  return kind && isLabel ? { kind, text } : undefined;
}

/** A clause that only mentions a file goes on with a contrast or an observation, and is no defect site. */
function runsOn(previous: EvidenceFields, piece: string): boolean {
  if (previous.kind !== "source") return !opensWithCitation(piece);
  return !startsWithBareLine(piece) && findCitations(piece).length === 0;
}

export function opensWithCitation(text: string): boolean {
  return (findCitations(text)[0]?.span.from ?? Number.POSITIVE_INFINITY) <= 1;
}

/** A list of paths and little else. Tests are left out, since a finding names those for other reasons. */
export function isOnlyCitations(text: string): boolean {
  const cited = findCitations(text.slice(0, 500)).filter(({ path }) => !/test|spec/i.test(path));
  const length = cited.reduce((sum, { span }) => sum + span.to - span.from, 0);
  return length > text.length / 2;
}

/** The ids that open a clause. Those further on, or in brackets, are only mentioned. */
function relatedIn(text: string): Link[] {
  const outline = topLevel(text);
  return findIds(outline)
    .filter(({ from }) => from === 0 || /(?:[,;/]|and) $/.test(outline.slice(Math.max(0, from - 4), from)))
    .map(({ id }) => ({ field: "related", id }));
}
