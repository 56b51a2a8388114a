/**
 * A document as headings, tables and the prose between them. A markdown parser won't do for the tables: it drops the
 * cells after a bare pipe, and finds no table where the header is missing or a row is spread over lines.
 */
import { splitLabel } from "./labels.ts";

export interface Line {
  line: number;
  text: string;
}

export interface Block extends Line {
  /** Code is also a comment or frontmatter. Text is one line, or a sentence that is wrapped over several. */
  kind: "heading" | "table" | "code" | "text";
  lastLine: number;
  /** A heading's. */
  depth?: number;
  /** A table's, without the rule under its header. */
  rows?: Line[];
}

const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
/** The mark of a list item, after its indent. */
export const BULLET = /^(\s*)(?:[-*+]|(\d{1,4})[.)]) +(?=\S)/;

export function isRule(text = ""): boolean {
  return text.includes("|") && text.includes("-") && /^[\s|:-]+$/.test(text);
}

/** In `isPlain` text a heading has no mark: it is the first line, or a short line that stands over a table. */
export function readBlocks(typed: readonly string[], isPlain: boolean, mayWrap: boolean): Block[] {
  const lines = typed.map((line) => line.replace(/^> ?(?=\|)/, ""));
  const blocks: Block[] = [];
  const startsTable = (at: number): boolean =>
    /^\s*\|/.test(lines[at] ?? "") || (Boolean(lines[at]?.includes("|")) && isRule(lines[at + 1]));
  const nextFilled = (from: number): number => {
    let at = from;
    while (lines[at]?.trim() === "") at++;
    return at;
  };

  const readBlock = (at: number): Omit<Block, "line"> => {
    const text = lines[at] ?? "";
    const closer = closerOf(text, at === 0 && /^\w+:/.test(lines[1] ?? ""));
    if (closer) {
      let end = at + 1;
      while (end < lines.length && !closer(lines[end] ?? "")) end++;
      // A block that nobody closed stops before a heading. Only fenced markdown may hold another block's opening.
      const isUnclosed = end === lines.length || (/^\s*[`~]+\w+$/.test(lines[end] ?? "") && !/md|markdown/.test(text));
      const heading = isUnclosed ? lines.slice(at, end).findIndex((line) => /^#{2,6} /.test(line)) : -1;
      return { kind: "code", text, lastLine: heading > 0 ? at + heading : Math.min(end + 1, lines.length) };
    }
    const [marks, hashes = ""] = /^ {0,3}(#{1,6})\s+/.exec(text) ?? [];
    const heading = {
      kind: "heading",
      text: text
        .slice(marks?.length)
        .replace(/ #+ *$/, "")
        .trim(),
      lastLine: at + 1,
    } as const;
    if (marks) return { ...heading, depth: hashes.length };
    if (startsTable(at)) return { kind: "table", text, ...readRows(lines, at) };
    if (text.length <= 100 && !/^\s*[-*>]\s|[.:]\s*$/.test(text)) {
      const underline = /^(?:(=)=+|--+)\s*$/.exec(lines[at + 1] ?? "");
      if (underline) return { ...heading, depth: underline[1] ? 1 : 2, lastLine: at + 2 };
      if (isPlain && (!blocks[0] || startsTable(nextFilled(at + 1)))) return { ...heading, depth: blocks[0] ? 2 : 1 };
    }
    return { kind: "text", text, lastLine: at + 1 };
  };

  for (let at = nextFilled(0); at < lines.length; at = nextFilled(blocks.at(-1)?.lastLine ?? 0)) {
    const [previous, block] = [blocks.at(-1), { ...readBlock(at), line: at + 1 }];
    // An empty line in the middle of a table doesn't end it.
    if (previous?.rows && block.rows && !isRule(lines[at + 1])) for (const row of block.rows) previous.rows.push(row);
    else if (previous && mayWrap && isWrapped(previous, block)) previous.text += ` ${block.text.trim()}`;
    else blocks.push(block);
    (blocks.at(-1) as Block).lastLine = block.lastLine;
  }
  return blocks;
}

/** Writers also put separate statements on consecutive lines, so a line goes on with the one before only on some sign. */
function isWrapped({ kind, line, lastLine, text }: Block, next: Block): boolean {
  if (kind !== "text" || next.kind !== "text" || next.line !== lastLine + 1 || text.length > 2000) return false;
  if (
    BULLET.test(next.text) ||
    /^\s*(?:>|<|-{3})|^\*\*/.test(next.text) ||
    splitLabel(next.text)?.[0].match(/^\P{Ll}/u)
  )
    return false;
  const isOpenBold = text.split("**").length % 2 === 0;
  // The last line of a status may take "Fixed" back.
  const isLongStatus = /\bstatus\W{0,2}:\W*\w+(?: \S+){3}/i.test(text);
  return line < lastLine || BULLET.test(text) || /^\s*\p{Ll}/u.test(next.text) || isOpenBold || isLongStatus;
}

/** For a line that opens fenced code, a comment or frontmatter, the test for the line that closes it. */
function closerOf(first: string, isOverYaml: boolean): ((line: string) => boolean) | undefined {
  const fence = FENCE.exec(first)?.[1];
  if (fence) return (line) => line.trim().startsWith(fence);
  if (first.startsWith("<!--") && !first.includes("-->")) return (line) => line.includes("-->");
  return isOverYaml && first.trim() === "---" ? (line) => line.trim() === "---" : undefined;
}

function readRows(lines: string[], from: number): { rows: Line[]; lastLine: number } {
  const isFramed = /^\s*\|/.test(lines[from] ?? "");
  const pipesIn = (text: string): number => text.split("|").length - 1;
  const fullRow = isRule(lines[from + 1]) ? pipesIn(lines[from + 1] ?? "") : Number.POSITIVE_INFINITY;
  const rows: Line[] = [];
  let [end, pipes] = [from, 0];
  for (; end < lines.length; end++) {
    const text = lines[end]?.trim() ?? "";
    const previous = rows.at(-1);
    if (isRule(text) && end === from + 1) continue;
    if (!text || (/^#{1,6}\s/.test(text) && !isRule(lines[end + 1])) || (previous && isRule(lines[end + 1]))) break;

    const isUnfinished = previous && pipes < fullRow && (text.includes("|") || !previous.text.endsWith("|"));
    if (isFramed && !text.startsWith("|") && isUnfinished) {
      previous.text += ` ${text}`;
      pipes += pipesIn(text);
    } else if (text.includes("|")) {
      rows.push({ line: end + 1, text });
      pipes = pipesIn(text);
    } else break;
  }
  return { rows, lastLine: Math.max(end, from + 1) };
}
