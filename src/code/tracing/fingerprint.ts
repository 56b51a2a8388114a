/**
 * A few characters by which cited lines can be recognised when their pin is lost, as after a squash or a rebase. They
 * hold hashes, and none of the code: of the lines, and of the nearest unique line on each side.
 */
import { hash } from "node:crypto";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { type Block, landmarksAround, occurrences, type Place, type SourceText } from "./source-text.ts";

/** Which citation it is for, its text, how many copies that had, and for each side a line and those between. */
const PARTS = /^\w{3}(?<text>\w{6})(?<copies>\w)(?<above>\w{4})(?<up>\w{3})(?<below>\w{4})(?<down>\w{3})$/;

const digest = (text: string, length: number): string =>
  (Number.parseInt(hash("sha256", text).slice(0, 12), 16) % 36 ** length).toString(36).padStart(length, "0");
const keyOf = (cited: Place): string => digest(formatCitation(cited), 3);
/** The ends of the file stand in for a line where there is none. */
const lineDigest = ({ lines }: SourceText, position: number): string => digest(lines[position] ?? "", 4);
const gapDigest = ({ lines }: SourceText, from: number, to: number): string =>
  digest(JSON.stringify(lines.slice(from, to)), 3);

/** The value of an item's `fingerprint`, from each citation and the text that its numbers refer to. */
export function fingerprintItem(citations: readonly [Place, SourceText | undefined][]): string | undefined {
  const tokens = citations.flatMap(([cited, text]) => {
    const { start, end = start } = cited;
    const isInText = start && end && text && start <= end && end <= text.lines.length;
    return isInText ? keyOf(cited) + fingerprintBlock(text, { from: start - 1, to: end }) : [];
  });
  return [...new Set(tokens)].join(" ") || undefined;
}

function fingerprintBlock(text: SourceText, { from, to }: Block): string {
  const lines = text.lines.slice(from, to);
  const [{ before: above }, { before: below }] = landmarksAround({ before: text, after: text }, { from, to });
  return [
    digest(lines.join("\n"), 6) + Math.min(occurrences(text, lines).length, 35).toString(36),
    lineDigest(text, above) + gapDigest(text, above + 1, from),
    lineDigest(text, below) + gapDigest(text, to, below),
  ].join("");
}

/** The part of an item's `fingerprint` that is about one citation. A citation that was edited by hand has none. */
export function fingerprintFor(cited: Place, ofItem: string | undefined): string | undefined {
  return ofItem?.split(" ").find((token) => PARTS.test(token) && token.startsWith(keyOf(cited)));
}

/** The position of the very lines in some version of their file. Undefined unless it is beyond doubt. */
export function findByFingerprint(token: string, length: number, source: SourceText): number | undefined {
  const { text, copies: formerCopies = "", above, up, below, down } = PARTS.exec(token)?.groups ?? {};
  const { lines, positions } = source;
  const copies = [...lines.keys()].filter((at) => digest(lines.slice(at, at + length).join("\n"), 6) === text);
  if (copies.length === 0) return undefined;

  const find = (wanted: string | undefined, edge: number): number | undefined =>
    wanted === lineDigest(source, edge)
      ? edge
      : only([...positions].flatMap(([line, at]) => (digest(line, 4) === wanted ? at : [])));
  const [top, bottom] = [find(above, -1), find(below, lines.length)];
  const fitsAbove = (at: number): boolean => top !== undefined && top < at && gapDigest(source, top + 1, at) === up;
  const fitsBelow = (at: number): boolean =>
    bottom !== undefined && at < bottom && gapDigest(source, at + length, bottom) === down;
  const isBetween = (at: number): boolean => top !== undefined && bottom !== undefined && top < at && at < bottom;

  const heldFromBothSides = only(copies.filter((at) => fitsAbove(at) && fitsBelow(at)));
  // Once a copy is lost, another may have slid into its place.
  if (heldFromBothSides !== undefined || copies.length < Number.parseInt(formerCopies, 36)) return heldFromBothSides;
  return only(copies.filter((at) => fitsAbove(at) || fitsBelow(at) || (formerCopies === "1" && isBetween(at))));
}

function only(positions: number[]): number | undefined {
  return positions.length === 1 ? positions[0] : undefined;
}
