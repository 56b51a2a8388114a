/** The HTML in a body: comments are hidden, a few harmless tags work, and every other tag shows as typed. */
import type { Nodes } from "hast";
import { type Schema, sanitize } from "hast-util-sanitize";
import { hastToHtml, htmlToHast } from "satteri";

const HARMLESS_TAGS = ["details", "summary", "br", "kbd", "sub", "sup"];

/** In one case throughout, since `Promise<Summary>` is a type. */
const NAMES = [...HARMLESS_TAGS, ...HARMLESS_TAGS.map((name) => name.toUpperCase())].join("|");
/** Only a well-formed one, since a quote that is never closed would swallow the markup after it. */
const ATTRIBUTE = String.raw`\s+[\w:-]+(?:\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))?`;
const MARKUP = new RegExp(String.raw`<!--.*?(?:-->|$)|</?(${NAMES})(?:${ATTRIBUTE})*\s*/?>`, "gs");

/** What markdown and the site's own links make, and the harmless tags, of whose attributes only `open` stays. */
const SCHEMA: Schema = {
  tagNames: [
    ...HARMLESS_TAGS,
    ..."a abbr blockquote code del div em h2 h3 h4 h5 h6 hr img input li ol p pre section strong".split(" "),
    ..."table tbody td th thead tr ul".split(" "),
  ],
  attributes: {
    a: ["href", "title", "id", "className", "ariaLabel", "ariaDescribedBy", "dataFootnoteRef", "dataFootnoteBackref"],
    abbr: ["title", "tabIndex"],
    details: ["open"],
    div: ["className", "tabIndex"],
    img: ["src", "alt", "title", "loading"],
    input: ["type", "checked", "disabled", "ariaLabel"],
    ol: ["start", "className"],
    ...Object.fromEntries(
      "code h2 h3 h4 h5 h6 li p section td th ul".split(" ").map((name) => [name, ["id", "className"]]),
    ),
  },
  // No id or address comes from a typed tag, and markdown's have been checked.
  clobber: [],
  protocols: {},
};

export type RawPart = { text: string } | { tag: string };

/** A stretch of HTML in `body`, without its comments. A tag or comment that is never closed is text. */
export function splitRawHtml(raw: string, body: string): RawPart[] {
  const parts: RawPart[] = [];
  let position = 0;
  for (const { 0: markup, 1: name, index } of raw.matchAll(MARKUP)) {
    const isClosed = name ? name.toLowerCase() === "br" || body.includes(`</${name}`) : markup.endsWith("-->");
    if (!isClosed) continue;
    parts.push({ text: decodeEntities(raw.slice(position, index)) }, ...(name ? [{ tag: markup }] : []));
    position = index + markup.length;
  }
  return [...parts, { text: decodeEntities(raw.slice(position)) }];
}

function decodeEntities(text: string): string {
  return text.includes("&") ? textOf(parseFragment(text.replaceAll("<", "&lt;"))) : text;
}

/** Also closes what was left open, so that a body can't reach into the page around it. */
export function sanitizeHtml(html: string): string {
  return hastToHtml(sanitize(parseFragment(html), SCHEMA));
}

function parseFragment(html: string): Nodes {
  return htmlToHast(html, { fragment: true }) as Nodes;
}

export function textOf(node: Nodes): string {
  if ("children" in node) return node.children.map(textOf).join("");
  return "value" in node ? node.value : "";
}
