/** One version of a file of code, ready for finding a block of lines in it. Positions count from 0. */
import { addTo } from "../../catalogue/model/group.ts";
import { nestingDepths } from "./indentation.ts";

export interface SourceText {
  /** As written, without line ends. */
  raw: string[];
  /** Without the space around them, which is how lines are compared. */
  lines: string[];
  /** How deep each line lies. Empty where indentation carries no meaning. */
  depths: (number | undefined)[];
  /** Where each of `lines` stands. */
  positions: Map<string, number[]>;
}

/** `to` is exclusive. */
export interface Block {
  from: number;
  to: number;
}

/** A file or folder, and lines of the file counted from 1. */
export interface Place {
  path: string;
  start?: number;
  end?: number;
}

export function blockOf({ start = 1, end = start }: Place): Block {
  return { from: start - 1, to: end };
}

export function movedTo({ from, to }: Block, position: number): Block {
  return { from: position, to: position + to - from };
}

export function trimmedLines(text: string): string[] {
  return text.split("\n").map((line) => line.trim());
}

/** Fewer letters and digits than this, as in `return null;`, turn up anywhere by chance. */
const DISTINCTIVE = 20;

export function sourceText(text: string, path = ""): SourceText {
  const raw = text.split(/\r?\n/);
  if (raw.at(-1) === "") raw.pop();
  const lines = raw.map((line) => line.trim());
  const positions = new Map<string, number[]>();
  for (const [position, line] of lines.entries()) addTo(positions, line, position);
  return { raw, lines, depths: nestingDepths(path, raw), positions };
}

export function occursAt(text: SourceText, lines: readonly string[], position: number): boolean {
  return lines.every((line, offset) => text.lines[position + offset] === line);
}

/** Every position at which these lines stand. */
export function occurrences(text: SourceText, lines: readonly string[]): number[] {
  let rarest: { offset: number; positions: number[] } | undefined;
  for (const [offset, line] of lines.entries()) {
    const positions = text.positions.get(line);
    if (!positions) return [];
    if (!rarest || positions.length < rarest.positions.length) rarest = { offset, positions };
  }
  const { offset = 0, positions = [] } = rarest ?? {};
  return positions.map((position) => position - offset).filter((position) => occursAt(text, lines, position));
}

export function hasWords(line: string): boolean {
  return /[\p{L}\p{N}]/u.test(line);
}

export function isDistinctive(lines: readonly string[]): boolean {
  return lines.join("").replace(/[^\p{L}\p{N}]+/gu, "").length >= DISTINCTIVE;
}

/** A line with words that stands once in each of two versions, and so ties them together. */
export interface Landmark {
  before: number;
  after: number;
}

export type Versions = Record<keyof Landmark, SourceText>;

/** The first landmark of one version from `position` on, going up or down. The ends of the file count as landmarks. */
export function nearestLandmark(versions: Versions, side: keyof Landmark, position: number, step: 1 | -1): Landmark {
  const { lines } = versions[side];
  for (let at = position; at >= 0 && at < lines.length; at += step) {
    const line = lines[at] ?? "";
    const [before, secondBefore] = versions.before.positions.get(line) ?? [];
    const [after, secondAfter] = versions.after.positions.get(line) ?? [];
    const isUnique = secondBefore === undefined && secondAfter === undefined;
    if (before !== undefined && after !== undefined && isUnique && hasWords(line)) return { before, after };
  }
  if (step < 0) return { before: -1, after: -1 };
  return { before: versions.before.lines.length, after: versions.after.lines.length };
}

export function landmarksAround(versions: Versions, { from, to }: Block): [above: Landmark, below: Landmark] {
  return [nearestLandmark(versions, "before", from - 1, -1), nearestLandmark(versions, "before", to, 1)];
}

/** Whether a block's lines at `position` lie at another depth than they did, by more than `shift` levels. */
export function isReindented({ before, after }: Versions, { from, to }: Block, position: number, shift = 0): boolean {
  return before.depths.slice(from, to).some((depth, offset) => {
    const now = after.depths[position + offset];
    return depth !== undefined && now !== undefined && now !== depth + shift;
  });
}
