/**
 * The function around a line, in any language that is indented as usual. Indentation gives the blocks that enclose the
 * line, and the wording of a block's first line tells a function from a loop or a class.
 */
import type { Block, SourceText } from "./source-text.ts";

const COMMENT = /^(?:\/\/|\/\*|\*(?:\/|\s|$)|(?:#+|--)(?:\s|$))/;
/** C's `#ifdef` and `out:` stand at the margin, however deep the code around them. */
const AT_THE_MARGIN = /^(?:#|(?!try|else|finally|except)\w+:$)/;
/** Goes on with the statement above it, though it is indented no further. */
const CONTINUATION = /^(?:[{)\]]|(?:where|rescue|ensure|begin)\b)/;
const CLOSER = /^(?:\}|end\b)/;

/** `def close` or `pub fn close(`, and Go's `func (p *Pool) close(`. Prose about "this function" has no bracket there. */
const BY_KEYWORD =
  /^(?:[\w()]+ ){0,4}(?:defp? \w|(?:function\*?|fn|func|fun|sub|proc) +(?:[(<].*?[)>] *)?[\w$.:-]+ *(?:[(<[{]|$))/i;
const BY_ASSIGNMENT =
  /^[^(]*[:=] *(?:async +)?(?:(?:function|func) *\(.*\{$|(?:\w+|(?:<.*>)?\(.*\)(?::.*)?) *=> *\{?$)/;
/** `int close(Pool *pool) {` or `async close(): Promise<void> {`. */
const BY_SIGNATURE = /^[^=(]*[\w>] *\(.*\)[^()]*(?:\([^()]*\))? *\{$/;
const NO_FUNCTION = [
  /^[}\s]*(?:if|else|for|foreach|while|do|switch|try|catch|return|new|await)\b/,
  // These are also names of methods, as in `select(row) {`, or stand before one.
  /^(?:match|when|select|using|lock|with|go|defer) |^synchronized *\(/,
  /^(?:\w+ )*(?:class|struct|record|object|interface|enum) \w+(?! \*?\w+\()\b/,
];
const CALLBACK = /(?:=>|->|\b(?:function|func)\b[^{]*|\bdo(?: *\|.*\|)?) *\{?$/;
const LONGEST_HEADER = { lines: 15, characters: 600 };

/** Neither blank nor a comment. */
export function isCode(line: string | undefined): boolean {
  return Boolean(line) && !COMMENT.test(line ?? "");
}

/** The innermost function with a name, which takes in its callbacks. Failing that, the innermost callback. */
export function functionAround(text: SourceText, position: number): Block | undefined {
  let callback: number | undefined;
  for (const start of enclosingLines(text, position)) {
    const header = headerAt(text, start);
    if (BY_KEYWORD.test(header) || BY_ASSIGNMENT.test(header)) return blockFrom(text, start);
    if (NO_FUNCTION.some((pattern) => pattern.test(header))) continue;
    if (BY_SIGNATURE.test(header) && isBalanced(header)) return blockFrom(text, start);
    if (CALLBACK.test(header)) callback ??= start;
  }
  return callback === undefined ? undefined : blockFrom(text, callback);
}

/** Undefined for a line that says nothing about nesting. */
function indentAt({ raw, lines }: SourceText, position: number): number | undefined {
  const line = raw[position] ?? "";
  return isCode(lines[position]) && !AT_THE_MARGIN.test(line) ? line.length - line.trimStart().length : undefined;
}

/** The line itself, and then the first line of each block around it, from the inside out. */
function* enclosingLines(text: SourceText, position: number): Generator<number> {
  let deepest = Number.POSITIVE_INFINITY;
  for (let at = position; at >= 0 && deepest >= 0; at--) {
    const indent = indentAt(text, at);
    if (indent === undefined || indent > deepest) continue;
    const line = text.lines[at] ?? "";
    const startsAbove = CONTINUATION.test(line) || CLOSER.test(line);
    deepest = startsAbove ? indent : indent - 1;
    if (!startsAbove) yield at;
  }
}

/** A statement up to its body, as one line. */
function headerAt({ lines }: SourceText, start: number): string {
  let header = "";
  for (const line of lines.slice(start, start + LONGEST_HEADER.lines).filter(isCode)) {
    if (header && isBalanced(header) && !/^(?:[{:]|->|throws\b)/.test(line)) break;
    header = `${header} ${line.replace(/ \/\/.*/, "")}`.trim().slice(0, LONGEST_HEADER.characters);
    // Inside its brackets, a brace opens a parameter's type or value, unless it follows a callback's head.
    if (isBalanced(header) ? /[{;]$/.test(header) : header.endsWith("{") && CALLBACK.test(header)) break;
  }
  return header;
}

function isBalanced(header: string): boolean {
  return header.split("(").length === header.split(")").length;
}

function blockFrom(text: SourceText, start: number): Block {
  const outer = indentAt(text, start) ?? 0;
  let last = start;
  for (let at = start + 1; at < text.lines.length; at++) {
    const [indent, line = ""] = [indentAt(text, at), text.lines[at]];
    if (indent === undefined) continue;
    if (indent < outer) break;
    if (indent > outer || CONTINUATION.test(line) || /^\}.*[{(,]$/.test(line)) last = at;
    else return { from: start, to: (CLOSER.test(line) ? at : last) + 1 };
  }
  return { from: start, to: last + 1 };
}
