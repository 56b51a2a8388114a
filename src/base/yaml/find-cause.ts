/**
 * A parser reports where it gave up, in its own terms. The mistake is often a line earlier, so the usual ones are tried
 * on the lines nearby, and one is named only if correcting it gets the parser further.
 */
import type { Span } from "../text/diagnostic.ts";

export interface YamlProblem {
  span: Span;
  message: string;
}

interface Mistake {
  /** Finds it in a line. */
  sign: RegExp;
  /** What the part that `sign` matches might have been instead. */
  corrections: string[];
  message: string;
}

export const QUOTE_IT = "Put the whole value in double quotes.";

/** A pattern for a whole value that starts in this way. */
const value = (start: string): RegExp => new RegExp(`(?<=^ *(?:- +|(?:- +)?[\\w.-]+: +))${start}.*`);
const misread = (start: string, cause: string): Mistake => ({
  sign: value(start),
  corrections: ['"text"'],
  message: `${cause} ${QUOTE_IT}`,
});

const MISTAKES: Mistake[] = [
  {
    sign: /(?<=[[{,:] *)#[^\s,\]}]+(?=.*[\]}])/,
    corrections: ["text"],
    message:
      'YAML takes "#" as the start of a comment, which hides the closing bracket. Put this item in double quotes.',
  },
  {
    sign: / #.*([\]}])\s*$/,
    corrections: ["$1"],
    message: 'This comment hides the closing bracket. Move it behind the bracket, or put the item with "#" in quotes.',
  },
  {
    sign: value("[[{]"),
    corrections: ["$&]", "$&}"],
    message: "This bracket is never closed. Close it, or if it is text, put the whole value in double quotes.",
  },
  { sign: value("[\"']"), corrections: ['$&"', "$&'"], message: "This quote is never closed. Close it." },
  {
    sign: /\\.*(?=")/,
    corrections: [""],
    message: "In double quotes, a backslash starts an escape. Double it, or use single quotes.",
  },
  {
    sign: value("[\"']"),
    corrections: ["text"],
    message:
      'This value goes on after its closing quote. Put all of it in double quotes, and write \\" for one inside.',
  },
  {
    sign: value("[[{]"),
    corrections: ["[]"],
    message: "This starts with a bracket, and is no valid list. Put text, or an item with brackets, in double quotes.",
  },
  misread("[>|]", 'YAML takes a leading ">" or "|" as the start of a block.'),
  misread("[-?*&]", "A value can't start with this character."),
  {
    sign: /(?<=^ *[\w.-]+)(?::(?=\S)|：| *= *)/,
    corrections: [": "],
    message: "A key ends in a colon and a space, as in `owner: core`.",
  },
  {
    sign: /^ *(?=- |[\w.-]+:)/,
    corrections: ["", "  ", "    ", "      "],
    message:
      "This line's indent doesn't fit the lines around it. Line it up with the other keys or items of its level.",
  },
  {
    sign: /^ *- (?!.*: ).*/,
    corrections: [""],
    message: "This item belongs to no list, because the key above it already has a value.",
  },
  {
    sign: /^ *[^\s#-][^:]*$/,
    corrections: [""],
    message: 'This line is neither "key: value" nor "- item". If it continues the line above, indent it further.',
  },
];

const LINES_ABOVE = 40;
/** Each try parses the text again. */
const LONGEST_TEXT = 20_000;

/** `failsAt` gives the offset of a text's first error, or Infinity. */
export function findCause(text: string, failsAt: (text: string) => number): YamlProblem | undefined {
  if (text.length > LONGEST_TEXT) return undefined;
  const lines = [...text.matchAll(/^.*$/gm)];
  const failingLine = (each: string, at = failsAt(each)): number =>
    at === Infinity ? at : each.slice(0, at).split("\n").length - 1;
  const failing = failingLine(text);
  const nearby = [lines[failing], lines[failing + 1], ...lines.slice(0, failing).slice(-LINES_ABOVE).reverse()];

  for (const { 0: line, index } of nearby.filter((each) => each !== undefined)) {
    for (const { sign, corrections, message } of MISTAKES) {
      const match = sign.exec(line);
      const helps = (correction: string): boolean =>
        failingLine(text.slice(0, index) + line.replace(sign, correction) + text.slice(index + line.length)) >
        failing + 1;
      if (!match || !corrections.some(helps)) continue;
      const from = index + match.index;
      return { span: { from, to: from + Math.max(1, match[0].length) }, message };
    }
  }
  return undefined;
}
