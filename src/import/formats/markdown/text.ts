/** Between a cell's markdown, the plain text of frontmatter and the markdown of a body. */
import type { Nodes } from "mdast";
import { markdownToMdast } from "satteri";
import { LIMITS } from "../../../base/text/limits.ts";
import { MARKDOWN_FEATURES } from "../../../base/text/markdown.ts";
import { ESCAPE_OR_CODE } from "../../../base/text/markdown-text.ts";
import { markdownText } from "../../../base/text/write-markdown.ts";

const BREAK = /<br ?\/?>/gi;

/** Inline markdown as it reads. Code keeps its backticks, and a link its address unless `addresses` is off. */
export function plainText(markdown: string, { addresses = true } = {}): string {
  if (!/[\\*_[<&~]/.test(markdown)) return markdown.trim();
  // The mark keeps `1. ` or `# ` from opening a block. With GFM on, a bare address would swallow the escapes after it.
  const source = `¶ ${markdown
    .trim()
    .replace(/^~~(.+)~~$/, "$1")
    .replaceAll("\n", " ")}`;
  const read = (node: Nodes, depth = 0): string => {
    const [from = 0, to = 0] = [node.position?.start.offset, node.position?.end.offset];
    const typed = source.slice(from, to);
    if (node.type === "text") return node.value;
    if (node.type === "html") return typed.replace(BREAK, "\n");
    if (!("children" in node) || depth > LIMITS.nesting) return typed;

    const words = node.children.map((child) => read(child, depth + 1)).join("");
    if (node.type === "link") return addresses && words !== node.url ? `${words} (${node.url})` : words;
    // `__init__` and `a.*/b.*` are names that nobody escaped, not emphasis.
    const isName = /^__\w+__$/.test(typed) || /[^\s(["*_]/.test(source[from - 1] ?? "");
    const mark = typed.slice(0, { strong: 2, emphasis: 1 }[node.type as string] ?? 0);
    return isName && mark !== "**" ? mark + words + mark : words;
  };
  return read(markdownToMdast(source, { features: { ...MARKDOWN_FEATURES, gfm: false } }))
    .slice(1)
    .trim();
}

/** The plain text that a title can be taken from: a description, past any headings, or the bold words before its dash. */
export function firstProse({ typed, markup }: { typed: string; markup: string }): string {
  if (markup === "plain") return typed;
  const [paragraph = ""] = typed
    .replace(/^(?:\s*#+ .*\n)+/, "")
    .trim()
    .split(/\n\s*(?:\n|[-*+] )/);
  const [, boldTitle] = /^(?:~~)?\*\*(\S+ .+?)\*\*(?:~~)? [—–-] /.exec(paragraph) ?? [];
  return plainText(boldTitle && !boldTitle.includes("**") ? boldTitle : paragraph, { addresses: false });
}

const ESCAPE_CODE_OR_BREAK = new RegExp(`${ESCAPE_OR_CODE.source}|${BREAK.source}|&lt;br|&#124;|&#92;(?=<br>)`, "gis");

/** A cell's markdown with its indent and line breaks back. Short code keeps a `<br>`; a fenced block gets its lines. */
export function bodyFromCell(markdown: string): string {
  const indented = markdown.replace(/^&#(32|9);/, (_, code) => String.fromCharCode(code));
  return indented.replace(ESCAPE_CODE_OR_BREAK, (found) => {
    if (found === "&#124;") return "\\|";
    if (found === "&#92;") return "\\";
    if (found.startsWith("&")) return found.replace("&lt;", "<");
    const keepsBreaks = found.startsWith("`") && !/^```|<br><br>/.test(found);
    return keepsBreaks ? found : found.replace(BREAK, "\n");
  });
}

/** Markdown that shows plain text as typed, line by line. */
export function bodyFromPlain(plain: string): string {
  const lines = plain.split("\n").map((line) => line.trim());
  return markdownText(lines.join("\n")).replace(/(?<=.)\n(?=.)/g, "  \n");
}
