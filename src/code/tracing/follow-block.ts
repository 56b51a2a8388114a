/**
 * Finds a block of lines in another version of its file. Equal text is not enough, since code repeats itself: a copy
 * must not stand in for a block that was edited or deleted. Where two readings are possible, there is no answer.
 */
import { resembles } from "./edited-block.ts";
import {
  type Block,
  hasWords,
  isDistinctive,
  isReindented,
  landmarksAround,
  movedTo,
  nearestLandmark,
  occurrences,
  occursAt,
  type SourceText,
  type Versions,
} from "./source-text.ts";

const EXTRACTED_LINES = 3;

/** The position in `after` of the very same block, or undefined. */
export function followBlock(versions: Versions, block: Block): number | undefined {
  if (versions.before === versions.after) return block.from;
  const position = findSameText(versions, block);
  return position === undefined || isReindented(versions, block, position) ? undefined : position;
}

function findSameText(versions: Versions, block: Block): number | undefined {
  const lines = versions.before.lines.slice(block.from, block.to);
  const [oldCopies, candidates] = [occurrences(versions.before, lines), occurrences(versions.after, lines)];
  const [first] = candidates;
  if (first === undefined) return undefined;
  if (oldCopies.length > 1 || candidates.length > 1)
    return chooseAmongCopies(versions, block, { old: oldCopies, now: candidates });
  if (isOnlyShifted(versions, block, first)) return first;
  return isReplacedInPlace(versions, block, first) || isCoincidence(versions, block, first) ? undefined : first;
}

function indentAt({ raw }: SourceText, position: number): number {
  return (raw[position] ?? "").search(/\S/);
}

/** Whether code was only added beside the block, such as a guard: it lies between the same landmarks, in the same scope. */
function isOnlyShifted(versions: Versions, block: Block, found: number): boolean {
  const [above, below] = landmarksAround(versions, block);
  const place = oldPlace(versions, block);
  if (!place || found <= above.after || found >= below.after) return false;
  const indent = Math.min(indentAt(versions.before, block.from), indentAt(versions.after, found));
  for (let at = Math.min(place.from, found); at < Math.max(place.from, found); at++)
    if (hasWords(versions.after.lines[at] ?? "") && indentAt(versions.after, at) < indent) return false;
  return true;
}

/** Where a landmark says that the block should be, if all the lines between the two are as they were. */
interface Guess {
  position: number;
  /** The landmark is in the same function or paragraph, and so says more than one that merely comes next. */
  isClose: boolean;
}

function guessFromAbove(versions: Versions, { from }: Block): Guess | undefined {
  const { before, after } = nearestLandmark(versions, "before", from - 1, -1);
  if (!occursAt(versions.after, versions.before.lines.slice(before + 1, from), after + 1)) return undefined;
  return { position: after + from - before, isClose: belongTogether(versions.before, before, from) };
}

function guessFromBelow(versions: Versions, { from, to }: Block): Guess | undefined {
  const { before, after } = nearestLandmark(versions, "before", to, 1);
  if (!occursAt(versions.after, versions.before.lines.slice(to, before), after - (before - to))) return undefined;
  return { position: after - (before - from), isClose: belongTogether(versions.before, to - 1, before) };
}

/** Whether the scope or the paragraph of the upper line lasts until the lower one. */
function belongTogether(text: SourceText, upper: number, lower: number): boolean {
  const { lines } = text;
  if (!hasWords(lines[upper] ?? "") || lower >= lines.length) return false;
  const outer = indentAt(text, upper);
  for (let at = upper + 1; at <= lower; at++) {
    if (lines[at] === "" || indentAt(text, at) > outer) continue;
    if (indentAt(text, at) < outer || !hasWords(lines[at] ?? "") || lines[at - 1] === "") return false;
  }
  return true;
}

/** Where the block's text stands in each version. */
type Copies = Record<"old" | "now", number[]>;

function chooseAmongCopies(versions: Versions, block: Block, copies: Copies): number | undefined {
  // Where two landmarks of one paragraph have changed places, one is likely another line that came to read the same.
  const [above, below] = landmarksAround(versions, block);
  if (above.after > below.after && !versions.before.lines.slice(above.before, below.before).includes(""))
    return undefined;

  const isCopy = new Set(copies.now);
  const guessesFor = (from: number): Guess[] => {
    const copy = movedTo(block, from);
    return [guessFromAbove(versions, copy), guessFromBelow(versions, copy)].flatMap((guess) =>
      guess && isCopy.has(guess.position) ? [guess] : [],
    );
  };
  const guesses = guessesFor(block.from);
  const close = guesses.filter(({ isClose }) => isClose);
  const position = agreedPosition(close) ?? positionBetweenLandmarks(versions, block, copies, guesses);
  if (position === undefined || isReplacedInPlace(versions, block, position)) return undefined;

  const isHeldFromBothSides = guesses.length === 2 && guesses.every((guess) => guess.position === position);
  if (isHeldFromBothSides) return position;
  const isContested = copies.old.some(
    (copy) => copy !== block.from && guessesFor(copy).some((guess) => guess.isClose && guess.position === position),
  );
  return isContested ? undefined : position;
}

function agreedPosition(guesses: Guess[]): number | undefined {
  return new Set(guesses.map(({ position }) => position)).size === 1 ? guesses[0]?.position : undefined;
}

/** The copy that kept the most of the block's neighbours, if it has fewer of every other old copy's. */
function positionByNeighbours(versions: Versions, block: Block, { old, now }: Copies): number | undefined {
  const score = (from: number, position: number): number => {
    const neighbours = neighboursKept(versions, movedTo(block, from), position);
    const isIndentedAlike = indentAt(versions.before, from) === indentAt(versions.after, position);
    return neighbours.filter(hasWords).length + (isIndentedAlike ? 0.5 : 0);
  };
  const position = clearBest(now, (copy) => score(block.from, copy));
  if (position === undefined) return undefined;
  return clearBest(old, (copy) => score(copy, position)) === block.from ? position : undefined;
}

function clearBest(positions: number[], score: (position: number) => number): number | undefined {
  const [best, second] = positions
    .map((position) => ({ position, score: score(position) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= 1 && best.score > (second?.score ?? 0) ? best.position : undefined;
}

/** The unbroken runs of lines above and below the block that stand around `found` too. */
function neighboursKept({ before, after }: Versions, { from, to }: Block, found: number): string[] {
  const isKept = (at: number): boolean =>
    before.lines[at] !== undefined && before.lines[at] === after.lines[at + found - from];
  let [top, bottom] = [from, to];
  while (isKept(top - 1)) top--;
  while (isKept(bottom)) bottom++;
  return [...before.lines.slice(top, from), ...before.lines.slice(to, bottom)];
}

/** Where no copy was lost between the landmarks around the block, its neighbours and its rank tell which it is. */
function positionBetweenLandmarks(versions: Versions, block: Block, all: Copies, guesses: Guess[]): number | undefined {
  const [above, below] = landmarksAround(versions, block);
  const were = all.old.filter((position) => position > above.before && position < below.before);
  const are = all.now.filter((position) => position > above.after && position < below.after);
  if (are.length < were.length) return undefined;

  const isInDispute = guesses.some(({ isClose }) => isClose);
  const byNeighbours = isInDispute
    ? undefined
    : (positionByNeighbours(versions, block, all) ?? positionByNeighbours(versions, block, { old: were, now: are }));
  const byRank = were.length === are.length ? are[were.indexOf(block.from)] : undefined;
  if (byNeighbours !== undefined)
    return are.includes(byNeighbours) && (byRank ?? byNeighbours) === byNeighbours ? byNeighbours : undefined;

  const isSameStretch = nearestLandmark(versions, "after", above.after + 1, 1).after === below.after;
  const isConfirmed = were.length === 1 || guesses.some((guess) => guess.position === byRank);
  return isSameStretch && isConfirmed ? byRank : undefined;
}

/**
 * Whether the block's old place now holds an edited form of it, or new code. Its text at `found`, or in another file,
 * is then only a copy. A whole function or paragraph has no such place, since it is tied to no line around it.
 */
export function isReplacedInPlace(versions: Versions, block: Block, found = -1): boolean {
  const { before, after } = versions;
  const place = oldPlace(versions, block);
  if (!place || found === place.from || (found > place.from && found < place.to)) return false;
  const inItsPlace = after.lines.slice(place.from, place.to).filter((line) => line !== "");
  const isNewCode = inItsPlace.some((line) => hasWords(line) && !before.positions.has(line));
  // Several lines that stand nowhere else are the code itself, as when it was extracted into a function.
  if (isNewCode && (found < 0 || uniqueLinesKept(versions, block, found).length < EXTRACTED_LINES)) return true;
  const lines = before.lines.slice(block.from, block.to);
  return inItsPlace.length <= 2 * lines.length + 2 && resembles(lines, inItsPlace);
}

/** What now lies between the lines that were around the block. */
function oldPlace(versions: Versions, block: Block): Block | undefined {
  const { before, after } = versions;
  const length = block.to - block.from;
  const [above, below] = [guessFromAbove(versions, block), guessFromBelow(versions, block)];
  if (above?.isClose) {
    const next = before.lines.slice(block.to).find((line) => line !== "");
    const to = next === undefined ? after.lines.length : after.lines.indexOf(next, above.position);
    return { from: above.position, to: to < 0 ? above.position + length : to };
  }
  if (!below || !(below.isClose || (above && length === 1))) return undefined;
  return { from: Math.max(0, (above ?? below).position), to: below.position + length };
}

/** Whether a slight text, or one made of stock lines, turned up far away, without the lines that were around it. */
function isCoincidence(versions: Versions, block: Block, found: number): boolean {
  const [above, below] = landmarksAround(versions, block);
  return (found <= above.after || found >= below.after) && !isDistinctive(uniqueLinesKept(versions, block, found));
}

/** Those of the block's lines, and of the neighbours that came along, which stood only once in the file. */
function uniqueLinesKept(versions: Versions, block: Block, found: number): string[] {
  const { lines, positions } = versions.before;
  const kept = [...lines.slice(block.from, block.to), ...neighboursKept(versions, block, found)];
  return kept.filter((line) => hasWords(line) && positions.get(line)?.length === 1);
}
