/** A body as HTML. Only links that navigate are kept. */
import Slugger from "github-slugger";
import type { Element, ElementContent, Nodes, Root } from "hast";
import { hastToHtml, markdownToHast } from "satteri";
import { MARKDOWN_FEATURES } from "../../base/text/markdown.ts";
import type { Site } from "../site.ts";
import { asAlert } from "./alerts.ts";
import { resolveLink } from "./links.ts";
import { sanitizeHtml, splitRawHtml, textOf } from "./raw-html.ts";

export interface Markdown {
  text: string;
  /** Its file's path in the catalogue, which relative links start from. */
  path: string;
  /** The record that it belongs to. */
  self?: string;
}

/** Those of the page around a body, after `page-`. No heading may take one. */
const OWN_IDS = ["arrow", "evidence", "keys", "main", "preview", "search", "tests", "toast"];

export function markdownHtml(site: Site, { text, path, self }: Markdown): string {
  const slugger = new Slugger();
  for (const id of OWN_IDS) slugger.occurrences[`page-${id}`] = 0;
  /** The typed depths of the headings that are open, so that the page's outline starts at h2 and skips no level. */
  const outline: number[] = [];
  let hasTags = false;
  /** A summary is a button, which can hold no link. */
  let isInSummary = false;

  const cleanText = (value: string, isProse: boolean): ElementContent =>
    isProse && !isInSummary ? rawNode(site.linkify(value, self)) : { type: "text", value };

  const cleanRaw = (raw: string, isProse: boolean): ElementContent[] =>
    splitRawHtml(raw, text).map((part) => {
      if ("text" in part) return cleanText(part.text, isProse);
      hasTags = true;
      if (/^<\/?summary/i.test(part.tag)) isInSummary = !part.tag.startsWith("</");
      return rawNode(part.tag);
    });

  const clean = (node: Nodes | { type: "raw"; value: string }, isProse: boolean): ElementContent[] => {
    if (node.type === "text") return [cleanText(node.value, isProse)];
    if (node.type === "raw") return cleanRaw(node.value, isProse);
    if (node.type !== "element") return [];
    const alert = node.tagName === "blockquote" && asAlert(node);
    if (alert) return clean(alert, isProse);

    const { tagName } = node;
    const { style, ...properties } = node.properties;
    const children = node.children.flatMap((child) => clean(child, isProse && tagName !== "a" && tagName !== "code"));
    const element: Element = { type: "element", tagName, properties, children };

    if (tagName === "a") {
      const href = resolveLink(site, path, String(properties.href));
      return href === undefined ? children : [{ ...element, properties: { ...properties, href } }];
    }
    if (tagName === "img") return [image(element, resolveLink(site, path, String(properties.src)), isProse)];
    if (tagName === "table") return [wrap("div", { className: ["scrolls"], tabIndex: 0 }, element)];
    if (tagName === "input") properties.ariaLabel = properties.checked ? "Done" : "Not done";
    if (style) properties.className = [/center|right/.exec(String(style))?.[0] ?? "left"];
    if (/^h\d$/.test(tagName) && !properties.id) {
      while ((outline.at(-1) ?? 0) >= Number(tagName[1])) outline.pop();
      element.tagName = `h${Math.min(6, outline.push(Number(tagName[1])) + 1)}`;
      properties.id = slugger.slug(textOf(node)) || undefined;
    }
    return [element];
  };

  const root = markdownToHast(text, { features: MARKDOWN_FEATURES, position: false }) as Root;
  const html = hastToHtml(root.children.flatMap((node) => clean(node, true)));
  // Sanitizing parses the body a second time, and without a typed tag there is nothing for it to do.
  return hasTags ? sanitizeHtml(html) : html;
}

function rawNode(html: string): ElementContent {
  return { type: "raw", value: html } as never;
}

/** The site asks no other host for anything, so an image from elsewhere becomes a link to it. */
function image(element: Element, src: string | undefined, mayLink: boolean): ElementContent {
  const label: ElementContent = { type: "text", value: String(element.properties.alt || element.properties.src) };
  if (src && /^(?:\/(?![/\\])|data:)/.test(src))
    return { ...element, properties: { ...element.properties, src, loading: "lazy" } };
  return src && mayLink ? wrap("a", { href: src }, label) : label;
}

function wrap(tagName: string, properties: Element["properties"], child: ElementContent): Element {
  return { type: "element", tagName, properties, children: [child] };
}
