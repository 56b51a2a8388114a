/** Where the cursor is in a record. It goes by indentation, since YAML that is being typed seldom parses. */
import { type Position, Range } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";

export interface Cursor {
  /** The start of an id that may be being typed. */
  word: string;
  /** Absent outside the frontmatter. */
  fields?: {
    type?: string;
    /** The keys that lead to the cursor. */
    path: string[];
    /** What is typed of the value or key. */
    value: string;
    isQuoted: boolean;
    mayBeKey: boolean;
    /** The keys that the record has at the top, when the cursor is there. */
    siblings: string[];
  };
}

const FENCE = /^\uFEFF?---/;
const LINE = /^(?<indent> *)(?<dash>- +)?(?:(?<key>[\w.-]+):(?: +|$))?(?<rest>.*)/;

export function readCursor(document: TextDocument, position: Position): Cursor {
  const before = document.getText(Range.create(position.line, 0, position.line, position.character));
  const word = /(?<![\w-])[\w-]*$/.exec(before)?.[0] ?? "";
  const lines = document.getText().split(/\r?\n/);
  const opening = lines.findIndex((line) => line.trim());
  const closing = lines.findIndex((line, index) => index > opening && FENCE.test(line));
  const isInside = position.line > opening && (closing < 0 || position.line < closing);
  if (!FENCE.test(lines[opening] ?? "") || !isInside || before.endsWith(":")) return { word };

  const yaml = lines.slice(opening + 1, closing < 0 ? undefined : closing).map(readLine);
  const here = readLine(before);
  const path = here.key ? [here.key] : [];
  let { column } = here;
  for (const above of yaml.slice(0, position.line - opening - 1).reverse()) {
    if (!above.key || above.column >= column) continue;
    path.unshift(above.key);
    column = above.column;
  }

  const flow = readFlow(here.rest);
  const top = yaml.filter((line) => line.column === 0);
  const type = /\w+/.exec(top.find(({ key }) => key === "type")?.rest ?? "")?.[0].toLowerCase();
  const siblings = path.length === 0 ? top.flatMap(({ key }) => key ?? []) : [];
  const mayBeKey = flow.mayBeKey ?? (!here.key && flow.value === here.rest);
  const value = flow.value.replace(/^["']/, "");
  const isQuoted = value !== flow.value;
  return { word, fields: { type, path: [...path, ...flow.path], value, isQuoted, mayBeKey, siblings } };
}

/** `column` is that of the key, which a list's dash pushes to the right. */
function readLine(line: string): { column: number; key?: string; rest: string } {
  const { indent = "", dash = "", key, rest = "" } = LINE.exec(line)?.groups ?? {};
  return { column: indent.length + dash.length, key, rest };
}

/** The keys that are open at the end of `{ dbos: { status: fi`, and what is typed after the last sign. */
function readFlow(text: string): { path: string[]; value: string; mayBeKey?: boolean } {
  const open: { bracket: string; key?: string }[] = [];
  let end = 0;
  for (const { 0: sign, 1: key, index } of text.matchAll(/(?<![\w.-])([\w.-]+): +|[[\]{},] */g)) {
    const inner = open.at(-1);
    if (/^[[{]/.test(sign)) open.push({ bracket: sign.trim() });
    else if (/^[\]}]/.test(sign)) open.pop();
    else if (inner?.bracket === "{") inner.key = key;
    end = index + sign.length;
  }
  const inner = open.at(-1);
  const mayBeKey = inner && inner.bracket === "{" && !inner.key;
  return { path: open.flatMap(({ key }) => key ?? []), value: text.slice(end), mayBeKey };
}
