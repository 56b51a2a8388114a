/** Jira's wiki markup as markdown. */
import jira2md from "jira2md";
import { markdownText } from "../../base/text/markdown-text.ts";

const VERBATIM = /(\{(?:code|noformat)(?::[^{}\n]{0,100})?\})/;
const LINE_MARK = /^(?:h[1-6]\.|bq\.|[*#]+) +/;
const TABLE_HEADER = /^\|\|.*\|\|$/;
/** Code, a link, an image, and bold, italic or struck words. */
const INLINE = new RegExp(
  [
    /\{\{[^{}]+\}\}/,
    /\[[^[\]|]+\|[^[\]|]+\]|\[https?:[^[\]|]+\]/,
    /![\w./:%-]+\.(?:png|jpe?g|gif|svg)(?:\|[^!]*)?!/,
    /(?<![\w*])\*[^\s*](?:[^*]*[^\s*])?\*(?![\w*])/,
    /(?<!\w)_[^\s_](?:[^_]*[^\s_])?_(?!\w)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
const LAYOUT = /\{(?:color|panel|quote)(?::[^{}]*)?\}/g;

/** The library's patterns are greedy, and reach into code and addresses. So it is given one piece of markup at a time. */
export function bodyFromJira(wiki: string): string {
  const pieces = wiki.split(VERBATIM);
  const blocks: string[] = [];
  // Prose, an opening tag, code, a closing tag, and so on.
  for (let at = 0; at < pieces.length; at += 4) {
    const [prose = "", tag = "", code] = pieces.slice(at, at + 3);
    blocks.push(convertProse(prose));
    if (code === undefined) continue;
    const longest = (code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
    const fence = "`".repeat(longest + 1);
    blocks.push(`${fence}${/:(\w+)[|}]/.exec(tag)?.[1] ?? ""}\n${code.replace(/^\n/, "").trimEnd()}\n${fence}`);
  }
  return blocks.filter(Boolean).join("\n\n");
}

function convertProse(prose: string): string {
  const untagged = prose.replace(LAYOUT, (tag) => /title=([^|}]*)/.exec(tag)?.[1]?.concat("\n") ?? "");
  const lines = untagged.split("\n").map((line) => convertLine(line.trim()));
  // Jira keeps a line break, which markdown needs two spaces for.
  const joined = lines.join("\n").replace(/(?<=^(?!#|\||\s*(?:\*|1\.) ).+)\n(?=[^\n|])/gm, "  \n");
  return joined.replace(/\n{3,}/g, "\n\n").trim();
}

function convertLine(line: string): string {
  if (TABLE_HEADER.test(line)) return jira2md.to_markdown(line);
  if (/^\|.*\|$/.test(line)) return convertInline(line).replaceAll("\\|", "|");
  const [mark = ""] = LINE_MARK.exec(line) ?? [];
  const converted = jira2md.to_markdown(mark) + convertInline(line.slice(mark.length));
  // A record's own title is its only first-level heading.
  return mark.startsWith("h") ? `\n${converted.replace(/^# /, "## ")}\n` : converted;
}

function convertInline(line: string): string {
  let [markdown, position] = ["", 0];
  for (const { 0: piece, index } of line.matchAll(INLINE)) {
    markdown += markdownText(line.slice(position, index)) + convertPiece(piece);
    position = index + piece.length;
  }
  return markdown + markdownText(line.slice(position));
}

/** The library sees the marks, with a letter in place of each text between them. */
function convertPiece(piece: string): string {
  const width = piece.startsWith("{{") ? 2 : 1;
  const [open, close] = [piece.slice(0, width), piece.slice(-width)];
  const inner = piece.slice(width, -width);
  const [first = "", address = ""] = "[!".includes(open) ? inner.split("|") : [inner];
  const isLabelled = open === "[" && address !== "";
  const words = isLabelled || "*_".includes(open) ? convertInline(first) : first;
  const shape = jira2md.to_markdown(`${open}A${isLabelled ? "|B" : ""}${close}`);
  return shape.replace(/[AB]/g, (letter) => (letter === "A" ? words : address.trim().replaceAll(" ", "%20")));
}
