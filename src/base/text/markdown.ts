import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import type { Nodes } from "mdast";
import { markdownToMdast } from "satteri";
import type { Span } from "./diagnostic.ts";
import { LIMITS } from "./limits.ts";

/** GFM alone. Smart punctuation would eat `--flags`. */
export const MARKDOWN_FEATURES = { gfm: true, frontmatter: false, smartPunctuation: false };

const URL_IN_A_TAG = /<(?:a|img)\s(?:[^<]*?\s)?(?:href|src)\s*=\s*(?:"([^"<]*)"|'([^'<]*)'|([^\s"'<>]+))/gi;

export function parseMarkdown(markdown: string): Nodes {
  return markdownToMdast(markdown, { features: MARKDOWN_FEATURES });
}

export function spanOf({ position }: Nodes): Span {
  return { from: position?.start.offset ?? 0, to: position?.end.offset ?? 0 };
}

export interface BodyParts {
  /** Text outside code. Raw HTML counts, since it shows as typed. */
  prose: (Span & { text: string })[];
  /** Where its links and images point. */
  targets: (Span & { url: string })[];
  /** Where it nests past the limit. Only the tree shows that for emphasis. */
  tooDeepAt?: number;
}

export function readBody(markdown: string): BodyParts {
  const parts: BodyParts = { prose: [], targets: [] };
  const read = (node: Nodes, depth: number): void => {
    const span = spanOf(node);
    if (node.type === "text" || node.type === "html") parts.prose.push({ ...span, text: node.value });
    if ("url" in node) parts.targets.push({ ...span, url: node.url });
    for (const found of node.type === "html" ? markdown.slice(span.from, span.to).matchAll(URL_IN_A_TAG) : []) {
      const from = span.from + found.index;
      parts.targets.push({ from, to: from + found[0].length, url: found[1] ?? found[2] ?? found[3] ?? "" });
    }
    if (!("children" in node) || (node.type === "link" && markdown[span.from] !== "[")) return;
    if (depth > LIMITS.nesting) parts.tooDeepAt ??= span.from;
    // A list and its item are one level.
    else for (const child of node.children) read(child, node.type === "list" ? depth : depth + 1);
  };
  // Loading the parser is a tenth of filing a finding that has no description.
  if (markdown.trim()) read(parseMarkdown(markdown), 0);
  return parts;
}

/** The path that a link in the file `from` points at, and its `#anchor`. One from the repository's top keeps its `/`. */
export function resolveLinkPath(from: string, url: string): { path: string; hash: string } | undefined {
  if (/^(?:[a-z][a-z0-9+.-]*:|[#?]|\/[/\\]|$)/i.test(url)) return undefined;
  const [, file = "", hash = ""] = /^([^?#]*)[^#]*(.*)$/s.exec(url) ?? [];
  return { path: posix.join(url.startsWith("/") ? "/" : posix.dirname(from), unescapeUrl(file)), hash };
}

/** The same, for a relative link alone. */
export function resolveRelative(from: string, url: string): { path: string; hash: string } | undefined {
  return url.startsWith("/") ? undefined : resolveLinkPath(from, url);
}
