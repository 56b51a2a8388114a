import type { Nodes } from "mdast";
import { markdownToMdast } from "satteri";
import { MARKDOWN_FEATURES } from "../../base/text/markdown.ts";
import { ALERT_MARKER } from "./alerts.ts";
import { splitRawHtml } from "./raw-html.ts";

/** Markdown as it reads, on one line, without its headings. */
export function markdownToText(markdown: string): string {
  const read = (node: Nodes): string => {
    if (node.type === "heading") return "";
    if (node.type === "html")
      return splitRawHtml(node.value, markdown)
        .map((part) => ("text" in part ? part.text : /^<\/?(?:kbd|sub|sup)\b/i.test(part.tag) ? "" : " "))
        .join("");
    if (node.type === "text") return node.value.replace(ALERT_MARKER, "$2 ");
    if (!("children" in node)) return "value" in node ? node.value : " ";
    const isInline = ["paragraph", "tableCell", "emphasis", "strong", "delete", "link"].includes(node.type);
    return node.children.map(read).join(isInline ? "" : " ");
  };
  return read(markdownToMdast(markdown, { features: MARKDOWN_FEATURES, position: false }))
    .replace(/\s+/g, " ")
    .trim();
}

/** The opening of a body, for previews. */
export function summaryOf(markdown: string, length = 240): string {
  // A cut could fall inside a comment, which would then show.
  const text = markdownToText(markdown.includes("<!--") ? markdown : markdown.slice(0, 4 * length + 500));
  return text.length <= length ? text : `${text.slice(0, length).replace(/\s+\S*$/, "")}…`;
}
