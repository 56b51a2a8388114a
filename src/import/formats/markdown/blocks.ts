/**
 * A document as headings, tables and the prose between them. A markdown parser won't do for the tables: it drops the
 * cells after a bare pipe, and finds no table where the header is missing or a row is spread over lines.
 */
export interface Line {
  line: number;
  text: string;
}

export type Block =
  | (Line & { kind: "heading"; depth: number })
  | (Line & { kind: "prose" })
  | (Line & { kind: "table"; rows: Line[]; hasHeader: boolean });

export type Heading = Extract<Block, { kind: "heading" }>;
export type TableBlock = Extract<Block, { kind: "table" }>;

const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
/** The mark of a list item, after its indent. */
export const BULLET = /^(\s*)(?:[-*+]|\d{1,4}[.)]) +(?=\S)/;

function isRule(text = ""): boolean {
  return text.includes("|") && text.includes("-") && /^[\s|:-]+$/.test(text);
}

/** In `isPlain` text a heading has no mark: it is the first line, or a short line that stands over a table. */
export function readBlocks(text: string, isPlain: boolean): Block[] {
  const lines = text.split("\n").map((line) => line.replace(/^> ?(?=\|)/, ""));
  const blocks: Block[] = [];
  const startsTable = (at: number): boolean =>
    /^\s*\|/.test(lines[at] ?? "") || (Boolean(lines[at]?.includes("|")) && isRule(lines[at + 1]));
  const nextFilled = (from: number): number => {
    let at = from;
    while (lines[at]?.trim() === "") at++;
    return at;
  };

  for (let at = nextFilled(0); at < lines.length; at = nextFilled(at)) {
    const first = lines[at] ?? "";
    const line = at + 1;
    const [marks = "", hashes = ""] = /^ {0,3}(#{1,6})\s+/.exec(first) ?? [];
    const underline = /^(?:(=)=+|--+)\s*$/.exec(lines[at + 1] ?? "");
    const isOverTable = startsTable(nextFilled(at + 1));
    const isShort = first.length <= 100 && !/^\s*[-*>]\s|[.:]\s*$/.test(first);
    const closer = closerOf(first, at);
    const addHeading = (depth: number, text: string) =>
      blocks.push({ kind: "heading", line, depth, text: text.trim() });
    let end = at + 1;

    if (closer) {
      while (end < lines.length && !closer(lines[end] ?? "")) end++;
      blocks.push({ kind: "prose", line, text: lines.slice(at, ++end).join("\n") });
    } else if (hashes) {
      addHeading(hashes.length, first.slice(marks.length).replace(/ #+ *$/, ""));
    } else if (startsTable(at)) {
      const hasHeader = isRule(lines[at + 1]);
      const table = readRows(lines, at);
      const previous = blocks.at(-1);
      end = table.end;
      // An empty line in the middle of a table doesn't end it.
      if (previous?.kind === "table" && !hasHeader) {
        for (const row of table.rows) previous.rows.push(row);
        previous.text = lines.slice(previous.line - 1, end).join("\n");
      } else blocks.push({ kind: "table", line, text: lines.slice(at, end).join("\n"), rows: table.rows, hasHeader });
    } else if (underline && isShort) {
      addHeading(underline[1] ? 1 : 2, first);
      end++;
    } else if (isPlain && isShort && (blocks.length === 0 || isOverTable)) {
      addHeading(blocks.length === 0 ? 1 : 2, first);
    } else blocks.push({ kind: "prose", line, text: first });
    at = end;
  }
  return blocks;
}

/** For a line that opens fenced code, a comment or frontmatter, the test for the line that closes it. */
function closerOf(first: string, at: number): ((line: string) => boolean) | undefined {
  const fence = FENCE.exec(first)?.[1];
  if (fence) return (line) => line.trim().startsWith(fence);
  if (first.startsWith("<!--") && !first.includes("-->")) return (line) => line.includes("-->");
  return at === 0 && first.trim() === "---" ? (line) => line.trim() === "---" : undefined;
}

function readRows(lines: string[], from: number): { rows: Line[]; end: number } {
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
  return { rows, end: Math.max(end, from + 1) };
}

export function hasWords({ text }: Block): boolean {
  return /[\p{L}\p{N}]/u.test(text) && !/^<\/?details>$/.test(text);
}

export function lastLineOf({ line, text }: Line): number {
  return line + text.split("\n").length - 1;
}
