export type Level = "error" | "warning";

/** A file's text, under the name that messages give it. */
export interface Source {
  /** Relative to the working folder, with forward slashes. */
  file: string;
  text: string;
}

/** A stretch of text, as offsets. `to` is exclusive. */
export interface Span {
  from: number;
  to: number;
}

export interface Diagnostic {
  file: string;
  line: number;
  column: number;
  severity: Level;
  rule: string;
  message: string;
  /** The line in question, and how many of its characters are meant, from `column` on. */
  excerpt?: { text: string; length: number };
}

export function diagnose(source: Source, span: Span, severity: Level, rule: string, message: string): Diagnostic {
  const { file, text } = source;
  const before = text.slice(0, span.from);
  const lineStart = before.lastIndexOf("\n") + 1 || (text.startsWith("\uFEFF") ? 1 : 0);
  const lineText = /.*/.exec(text.slice(lineStart))?.[0] ?? "";
  const column = Math.max(1, span.from - lineStart + 1);
  const length = Math.max(1, Math.min(span.to - span.from, lineText.length - column + 1));
  const line = before.split("\n").length;
  return { file, line, column, severity, rule, message, excerpt: { text: lineText, length } };
}

/** A problem with a file as a whole. */
export function diagnoseFile(file: string, severity: Level, rule: string, message: string): Diagnostic {
  return { file, line: 1, column: 1, severity, rule, message };
}

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === "error";
}
