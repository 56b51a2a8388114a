/** What became of a block that can't be found as it was. This informs people, and never rewrites a citation. */
import { diffArrays } from "diff";
import { distance } from "fastest-levenshtein";
import {
  type Block,
  hasWords,
  landmarksAround,
  nearestLandmark,
  type SourceText,
  type Versions,
} from "./source-text.ts";

export interface DiffLine {
  sign: " " | "-" | "+";
  text: string;
}

export interface EditedBlock {
  /** `ambiguous`: the text is still there, and so is a copy that can't be told from it. */
  kind: "edited" | "replaced" | "deleted" | "ambiguous";
  /** What stands in its place. Empty where nothing does. */
  place: Block;
  diff: DiffLine[];
}

/** Past this many differing lines, a stretch counts as rewritten, since the diff's cost grows with the square. */
const MOST_EDITS = 1000;
const COMPARED = { lines: 40, characters: 200 };

export function describeEdit(versions: Versions, block: Block): EditedBlock {
  const { before, after } = versions;
  const diff: DiffLine[] = [];
  const present: number[] = [];
  let gap: number | undefined;
  /** The step before removed cited lines, so what is added now replaces them. */
  let isReplacing = false;

  for (const step of align(versions, block)) {
    if (step.sign === "+") {
      if (!isReplacing && !(step.before > block.from && step.before < block.to)) continue;
    } else if (step.before < block.from || step.before >= block.to) {
      isReplacing &&= step.sign === "-";
      continue;
    } else isReplacing = step.sign === "-";

    gap ??= step.after;
    if (step.sign !== "-") present.push(step.after);
    diff.push({ sign: step.sign, text: (step.sign === "-" ? before.raw[step.before] : after.raw[step.after]) ?? "" });
  }

  const from = present[0] ?? gap ?? 0;
  const place = { from, to: (present.at(-1) ?? from - 1) + 1 };
  const remains = present.map((position) => after.lines[position] ?? "");
  if (diff.every(({ sign }) => sign === " ")) return { kind: "ambiguous", place, diff: [] };
  if (!remains.some(hasWords) && !diff.some(({ sign, text }) => sign === "+" && text.trim()))
    return { kind: "deleted", place, diff };
  return { kind: resembles(before.lines.slice(block.from, block.to), remains) ? "edited" : "replaced", place, diff };
}

/** Whether at least half of the lines with words are among `others`, as they were or lightly edited. */
export function resembles(lines: readonly string[], others: readonly string[]): boolean {
  const sample = (all: readonly string[], most: number): string[] =>
    all
      .filter(hasWords)
      .slice(0, most)
      .map((line) => line.slice(0, COMPARED.characters));
  const [ours, theirs] = [sample(lines, COMPARED.lines), sample(others, 2 * COMPARED.lines)];
  const isAlike = (a: string, b: string): boolean => distance(a, b) <= Math.max(a.length, b.length) / 2;
  const kept = ours.filter((line) => theirs.some((other) => isAlike(line, other)));
  return kept.length > 0 && kept.length >= ours.length / 2;
}

/** One line of a diff, with the position that each version has reached. */
interface Step {
  sign: DiffLine["sign"];
  before: number;
  after: number;
}

function align(versions: Versions, block: Block): Step[] {
  const stretch = surroundings(versions, block);
  const withDepths = ({ lines, depths }: SourceText, { from, to }: Block): string[] =>
    lines.slice(from, to).map((line, offset) => `${depths[from + offset]} ${line}`);
  const [old, now] = [withDepths(versions.before, stretch.before), withDepths(versions.after, stretch.after)];
  const parts = diffArrays(old, now, { maxEditLength: MOST_EDITS }) ?? [
    { removed: true, added: false, count: old.length },
    { removed: false, added: true, count: now.length },
  ];

  const steps: Step[] = [];
  let [before, after] = [stretch.before.from, stretch.after.from];
  for (const { added, removed, count } of parts) {
    const changeSign = added ? "+" : "-";
    for (let line = 0; line < count; line++) {
      steps.push({ sign: added || removed ? changeSign : " ", before, after });
      if (!added) before++;
      if (!removed) after++;
    }
  }
  return steps;
}

/** The stretch between the landmarks around the block, and the stretch that answers to it now. */
function surroundings(versions: Versions, block: Block): Record<"before" | "after", Block> {
  const [above, below] = landmarksAround(versions, block);
  const before = { from: above.before + 1, to: below.before };

  // Landmarks inside the block show where it is, even if it has moved as well.
  const first = nearestLandmark(versions, "before", block.from, 1);
  const last = nearestLandmark(versions, "before", block.to - 1, -1);
  const hasLandmarks = first.before < block.to;
  const top = hasLandmarks ? nearestLandmark(versions, "after", Math.min(first.after, last.after) - 1, -1) : above;
  const lowest = hasLandmarks ? Math.max(first.after, last.after) : above.after;
  return { before, after: { from: top.after + 1, to: nearestLandmark(versions, "after", lowest + 1, 1).after } };
}
