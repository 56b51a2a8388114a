/** The protocol counts lines from 0, and columns in UTF-16 units, as JavaScript's strings do. */
import { type Position, Range } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Span } from "../base/text/diagnostic.ts";

export const TOP = Range.create(0, 0, 0, 0);

export function lineText(document: TextDocument, line: number): string {
  return document.getText(Range.create(line, 0, line + 1, 0)).replace(/[\r\n]+$/, "");
}

export function rangeOfSpan(document: TextDocument, { from, to }: Span): Range {
  return Range.create(document.positionAt(from), document.positionAt(to));
}

/** Lines as a citation counts them, without the first one's indentation. Undefined when they lie past the end. */
export function rangeOfLines(document: TextDocument, start = 1, end = start): Range | undefined {
  if (start > document.lineCount) return undefined;
  const last = Math.min(Math.max(start, end), document.lineCount) - 1;
  const indentation = Math.max(0, lineText(document, start - 1).search(/\S/));
  return Range.create(start - 1, indentation, last, lineText(document, last).length);
}

/** The other way round. A selection of whole lines ends at the start of the next, which is no part of it. */
export function linesOf({ start, end }: Range): { start: number; end: number } {
  return { start: start.line + 1, end: end.character === 0 && end.line > start.line ? end.line : end.line + 1 };
}

/** The cursor may also stand just after it. */
export function spanAt<Each extends Span>(spans: readonly Each[], offset: Position["character"]): Each | undefined {
  return spans.find(({ from, to }) => from <= offset && offset <= to);
}
