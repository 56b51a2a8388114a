/** The HTML in a body: comments are hidden, harmless tags work, and every other tag shows as typed. */
import type { Nodes, Root } from "hast";
import { hastToHtml, htmlToHast, markdownToHast } from "satteri";
import { MARKDOWN_FEATURES } from "../../base/text/markdown.ts";

const INLINE_TAGS = "a b code del em i ins kbd mark s samp small span strong sub sup tt u var".split(" ");
const BLOCK_TAGS =
  `blockquote br caption dd details div dl dt h1 h2 h3 h4 h5 h6 hr img li ol p picture pre source summary
  table tbody td tfoot th thead tr ul`.split(/\s+/);
const KEPT_ATTRIBUTES = /^(?:align|alt|colspan|height|href|open|rowspan|src|start|title|width)$/i;

/** What shows that a tag is markup, where that is not its own closing tag. */
const SIGNS_OF_MARKUP: [tag: RegExp, sign: RegExp][] = [
  [/^<(?:br|hr|img\s.*\bsrc)\b/is, /(?:)/],
  [/^<(?:t[dhr]|thead|tbody|tfoot)\b/i, /<\/table/i],
  [/^<li\b/i, /<\/[ou]l/i],
  [/^<source\b/i, /<\/picture/i],
];

/** In one case throughout, since `Promise<Summary>` is a type. */
const NAMES = [...INLINE_TAGS, ...BLOCK_TAGS].flatMap((name) => [name, name.toUpperCase()]).join("|");
/** Only a well-formed one, since a quote that is never closed would swallow the markup after it. */
const ATTRIBUTE = /\s+([\w:-]+)(?:\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))?/g;
const MARKUP = new RegExp(String.raw`<!--.*?(?:-->|$)|</?(${NAMES})(?:${ATTRIBUTE.source})*\s*/?>|<`, "gs");

type Raw = { type: "raw"; value: string };

/** A body as a tree, with its typed HTML as elements. What it leaves open is closed, so it can't reach into the page. */
export function parseBody(markdown: string): Root {
  const root = markdownToHast(markdown, { features: MARKDOWN_FEATURES, position: false }) as Root;
  const raws = findRaw(root);
  if (raws.length === 0) return root;
  const typed = raws.map(({ value }) => value).join("");
  for (const raw of raws) raw.value = raw.value.replace(MARKUP, (markup, name) => keepHarmless(markup, name, typed));
  return htmlToHast(hastToHtml(root.children), { fragment: true }) as Root;
}

function findRaw(node: Nodes | Raw): Raw[] {
  if (node.type === "raw") return [node];
  return "children" in node ? node.children.flatMap(findRaw) : [];
}

/** A tag or comment that is never closed in `typed` is text. */
function keepHarmless(markup: string, name: string | undefined, typed: string): string {
  const asText = markup.replaceAll("<", "&lt;");
  if (!name) return markup.endsWith("-->") ? "" : asText;
  const sign = SIGNS_OF_MARKUP.find(([tag]) => tag.test(markup))?.[1] ?? new RegExp(`</${name}\\s*>`);
  if (!sign.test(typed)) return asText;
  return markup.replace(ATTRIBUTE, (attribute, key) => (KEPT_ATTRIBUTES.test(key) ? attribute : ""));
}

export function isInline(tagName: string): boolean {
  return INLINE_TAGS.includes(tagName);
}

export function textOf(node: Nodes): string {
  if ("children" in node) return node.children.map(textOf).join("");
  return "value" in node ? node.value : "";
}
