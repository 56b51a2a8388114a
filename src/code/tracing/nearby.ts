/** An edit beside lines that are themselves unchanged. Many a fix only adds a guard above the faulty lines. */
import { functionAround, isCode } from "./functions.ts";
import type { Block, SourceText, Versions } from "./source-text.ts";

export interface NearbyEdit {
  /** `adjacent`: within three lines of code. `function`: further off, in the same function. */
  kind: "adjacent" | "function";
  /** In the newer version, counted from 1. */
  line: number;
}

const ADJACENT_LINES = 3;
/** `@retry`, `#[inline]` or `[Authorize]`, which belong to the function below them. */
const DECORATOR = /^(?:@\w|#?\[\w)/;

/** `block` is in the older version, and `position` is where it is in the newer. Comments and spacing are no edit. */
export function findNearbyEdit(versions: Versions, block: Block, position: number): NearbyEdit | undefined {
  if (versions.before === versions.after) return undefined;
  const comment = openComment(versions.after, position);
  if (comment >= 0 && openComment(versions.before, block.from) < 0) return { kind: "adjacent", line: comment + 1 };
  const last = block.to - 1;
  const above = firstEdit(versions, block.from, position, -1);
  const below = firstEdit(versions, last, position + last - block.from, 1);
  return closest([above, below]);
}

/** Where the block comment that holds a line starts, or -1. Commenting code out leaves its text as it was. */
function openComment({ lines }: SourceText, position: number): number {
  const at = lines.slice(0, position).findLastIndex((line) => line.startsWith("/*") || line.includes("*/"));
  return lines[at]?.includes("*/") ? -1 : at;
}

export function closest(edits: readonly (NearbyEdit | undefined)[]): NearbyEdit | undefined {
  return edits.find((edit) => edit?.kind === "adjacent") ?? edits.find(Boolean);
}

/** Walks away from one line in both versions at once, until they differ or the function ends. */
function firstEdit(
  { before, after }: Versions,
  oldStart: number,
  newStart: number,
  step: 1 | -1,
): NearbyEdit | undefined {
  const scope = functionAround(before, oldStart);
  let [old, now] = [oldStart, newStart];
  for (let distance = 1; scope || distance <= ADJACENT_LINES; distance++) {
    [old, now] = [nextCode(before, old, step), nextCode(after, now, step)];
    const [oldLine, newLine] = [before.lines[old], after.lines[now]];
    if (scope && (old < scope.from || old >= scope.to)) {
      const isDecorator = step < 0 && (DECORATOR.test(oldLine ?? "") || DECORATOR.test(newLine ?? ""));
      // Where no brace ends a function, a line that is added at its end lies past its old last line.
      const isAppended = step > 0 && now < (functionAround(after, newStart)?.to ?? 0);
      if (!isDecorator && !isAppended) return undefined;
    }
    if (oldLine !== newLine || before.depths[old] !== after.depths[now]) {
      const line = Math.min(Math.max(now + 1, 1), after.lines.length);
      return { kind: distance <= ADJACENT_LINES ? "adjacent" : "function", line };
    }
    if (oldLine === undefined) return undefined;
  }
  return undefined;
}

function nextCode({ lines }: SourceText, position: number, step: 1 | -1): number {
  let at = position + step;
  while (at >= 0 && at < lines.length && !isCode(lines[at])) at += step;
  return at;
}

export function describeNearby({ kind, line }: NearbyEdit): string {
  return `Code was edited ${kind === "adjacent" ? "right beside these lines" : "in the same function"}, at line ${line}.`;
}
