import type { Nodes } from "mdast";
import { parseMarkdown, spanOf } from "./markdown.ts";
import { applySplices, type Splice } from "./splice.ts";

/**
 * Markdown without the text that a reader never sees: its HTML comments, and the link definitions and footnotes that
 * nothing refers to. It renders as before, since each comment stays as an empty one.
 */
export function withoutHiddenText(markdown: string): string {
  if (!/<!--|\]:/.test(markdown)) return markdown;
  const shown = [parseMarkdown(markdown)];
  const [unused, used] = [new Map<Nodes, string>(), new Set<string>()];
  const splices: Splice[] = [];

  // The list grows as it is walked: by each node's children, and by each definition once something shown refers to it.
  for (const node of shown) {
    const { from, to } = spanOf(node);
    if (node.type === "html")
      for (const { 0: comment, index } of markdown.slice(from, to).matchAll(/<!--.*?-->/gs))
        splices.push({ from: from + index, to: from + index + comment.length, text: "<!---->" });
    if (node.type.endsWith("Reference")) used.add(labelOf(node));
    for (const child of "children" in node ? node.children : []) {
      if (/definition$/i.test(child.type)) unused.set(child, labelOf(child));
      else shown.push(child);
    }
    if (node !== shown.at(-1)) continue;
    // Of two definitions with one label, the first counts.
    for (const [definition, label] of unused)
      if (used.delete(label) && unused.delete(definition)) shown.push(definition);
  }
  for (const definition of unused.keys()) splices.push({ ...spanOf(definition), text: "" });
  return applySplices(markdown, splices);
}

function labelOf(node: Nodes): string {
  return (node.type.startsWith("footnote") ? "^" : "") + ("identifier" in node ? node.identifier : "");
}
