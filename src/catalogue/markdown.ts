import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import type { Nodes } from "mdast";
import { markdownToMdast } from "satteri";
import type { Span } from "./diagnostic.ts";

/** GFM alone. Smart punctuation would eat `--flags`. */
export const MARKDOWN_FEATURES = { gfm: true, frontmatter: false, smartPunctuation: false };

export interface BodyParts {
  /** Text outside code. Raw HTML counts, since it shows as typed. */
  prose: (Span & { text: string })[];
  /** Where its links and images point. */
  targets: (Span & { url: string })[];
}

export function readBody(markdown: string): BodyParts {
  const parts: BodyParts = { prose: [], targets: [] };
  const pending: Nodes[] = [markdownToMdast(markdown, { features: MARKDOWN_FEATURES })];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const span = { from: node.position?.start.offset ?? 0, to: node.position?.end.offset ?? 0 };
    if (node.type === "text" || node.type === "html") parts.prose.push({ ...span, text: node.value });
    if ("url" in node) parts.targets.push({ ...span, url: node.url });
    const isBareAddress = node.type === "link" && markdown[span.from] !== "[";
    if ("children" in node && !isBareAddress) for (const child of node.children.toReversed()) pending.push(child);
  }
  return parts;
}

/** The path in the catalogue that a relative link in the file `from` points at, and its `#anchor`. */
export function resolveRelative(from: string, url: string): { path: string; hash: string } | undefined {
  if (/^(?:[a-z][a-z0-9+.-]*:|[/#?]|$)/i.test(url)) return undefined;
  const [, file = "", hash = ""] = /^([^?#]*)[^#]*(.*)$/s.exec(url) ?? [];
  return { path: posix.join(posix.dirname(from), unescapeUrl(file)), hash };
}
