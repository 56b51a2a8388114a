import type { Nodes } from "hast";
import { ALERT_MARKER } from "./alerts.ts";
import { isInline, parseBody } from "./raw-html.ts";

/** Only the usual kind: at the start of a word, in single backticks, with no space inside them. */
const CODE_SPAN = /`(?<=(?:^|\s)\(?`)([^`\s](?:[^`\n]*[^`\s])?)`(?!`)/g;
/** A sign of markdown, a line that starts with no letter, or a control character. A body with none needs no parser. */
const MARKUP = /[\\`*_~[<&|]|^[^\p{L}\n]|[^\P{C}\n]/mu;

/** Markdown as it reads, on one line, without its headings. */
export function markdownToText(markdown: string): string {
  const isPlain = !MARKUP.test(markdown.replace(CODE_SPAN, "code"));
  return (isPlain ? markdown.replace(CODE_SPAN, "$1") : read(parseBody(markdown))).replace(/\s+/g, " ").trim();
}

function read(node: Nodes): string {
  if (node.type === "text") return node.value.replace(ALERT_MARKER, "$2 ");
  if (node.type === "root") return node.children.map(read).join("");
  if (node.type !== "element" || /^h\d$/.test(node.tagName)) return " ";
  if ("dataFootnoteRef" in node.properties || "dataFootnoteBackref" in node.properties) return " ";
  const text = node.children.map(read).join("");
  return isInline(node.tagName) ? text : ` ${text} `;
}

/** The opening of a body, for previews. */
export function summaryOf(markdown: string, length = 240): string {
  // A cut could fall between a tag or comment and its end, which would then show.
  const text = markdownToText(markdown.includes("<") ? markdown : markdown.slice(0, 4 * length + 500));
  return text.length <= length ? text : `${text.slice(0, length).replace(/\s+\S*$/, "")}…`;
}
