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
  nearestLandmark,
  occurrences,
  occursAt,
  type SourceText,
  type Versions,
} from "./source-text.ts";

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
  if (oldCopies.length > 1 || candidates.length > 1) return chooseAmongCopies(versions, block, oldCopies, candidates);
  return isReplacedInPlace(versions, block, first) || isCoincidence(versions, block, first) ? undefined : first;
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
function belongTogether({ raw, lines }: SourceText, upper: number, lower: number): boolean {
  if (!hasWords(lines[upper] ?? "") || lower >= lines.length) return false;
  const indentAt = (position: number): number => (raw[position] ?? "").search(/\S/);
  for (let at = upper + 1; at <= lower; at++) {
    if (lines[at] === "" || indentAt(at) > indentAt(upper)) continue;
    if (indentAt(at) < indentAt(upper) || !hasWords(lines[at] ?? "") || lines[at - 1] === "") return false;
  }
  return true;
}

function chooseAmongCopies(
  versions: Versions,
  block: Block,
  oldCopies: number[],
  copies: number[],
): number | undefined {
  const isCopy = new Set(copies);
  const guessesFor = (from: number): Guess[] => {
    const copy = { from, to: from + block.to - block.from };
    return [guessFromAbove(versions, copy), guessFromBelow(versions, copy)].flatMap((guess) =>
      guess && isCopy.has(guess.position) ? [guess] : [],
    );
  };
  const guesses = guessesFor(block.from);
  const close = guesses.filter(({ isClose }) => isClose);
  const position = agreedPosition(close) ?? positionByOrder(versions, block, oldCopies, copies, guesses);
  if (position === undefined || isReplacedInPlace(versions, block, position)) return undefined;

  const isHeldFromBothSides = guesses.length === 2 && guesses.every((guess) => guess.position === position);
  if (isHeldFromBothSides) return position;
  const isContested = oldCopies.some(
    (copy) => copy !== block.from && guessesFor(copy).some((guess) => guess.isClose && guess.position === position),
  );
  return isContested ? undefined : position;
}

function agreedPosition(guesses: Guess[]): number | undefined {
  return new Set(guesses.map(({ position }) => position)).size === 1 ? guesses[0]?.position : undefined;
}

/** Between the same two landmarks there are as many copies as before, so the second is still the second. */
function positionByOrder(
  versions: Versions,
  block: Block,
  oldCopies: number[],
  copies: number[],
  guesses: Guess[],
): number | undefined {
  const above = nearestLandmark(versions, "before", block.from - 1, -1);
  const below = nearestLandmark(versions, "before", block.to, 1);
  if (nearestLandmark(versions, "after", above.after + 1, 1).after !== below.after) return undefined;

  const were = oldCopies.filter((position) => position > above.before && position < below.before);
  const are = copies.filter((position) => position > above.after && position < below.after);
  if (were.length !== are.length) return undefined;
  const position = are[were.indexOf(block.from)];
  return were.length === 1 || guesses.some((guess) => guess.position === position) ? position : undefined;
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
  if (inItsPlace.some((line) => hasWords(line) && !before.positions.has(line))) return true;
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
function isCoincidence(versions: Versions, { from, to }: Block, found: number): boolean {
  const { before, after } = versions;
  const above = nearestLandmark(versions, "before", from - 1, -1);
  const below = nearestLandmark(versions, "before", to, 1);
  if (above.after < found && found < below.after) return false;

  const cameAlong = (at: number): boolean =>
    before.lines[at] !== undefined && before.lines[at] === after.lines[at + found - from];
  let [top, bottom] = [from, to];
  while (cameAlong(top - 1)) top--;
  while (cameAlong(bottom)) bottom++;
  return !isDistinctive(before.lines.slice(top, bottom).filter((line) => before.positions.get(line)?.length === 1));
}
