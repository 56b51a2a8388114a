/** A body as HTML. Only links that navigate are kept. */
import Slugger from "github-slugger";
import type { Element, ElementContent, Nodes } from "hast";
import { hastToHtml } from "satteri";
import type { Site } from "../site.ts";
import { markAlert } from "./alerts.ts";
import { resolveLink } from "./links.ts";
import { parseBody, textOf } from "./raw-html.ts";

export interface Markdown {
  text: string;
  /** Its file's path in the catalogue, which relative links start from. */
  path: string;
  /** The record that it belongs to. */
  self?: string;
}

/** Those of the page around a body, after `page-`. No heading may take one. */
const OWN_IDS = ["arrow", "evidence", "keys", "main", "preview", "search", "tests", "toast"];

/** Their text gets no links. A summary is a button, which can hold none. */
const UNLINKED = ["a", "code", "pre", "summary"];

/** What GitLab's editor writes after an image. */
const IMAGE_SIZE = /^\{(?:\s*(?:width|height)=["']?\d+(?:px|%)?["']?)+\s*\}/;

export function markdownHtml(site: Site, { text, path, self }: Markdown): string {
  const slugger = new Slugger();
  for (const id of OWN_IDS) slugger.occurrences[`page-${id}`] = 0;
  /** The typed depths of the headings that are open, so that the page's outline starts at h2 and skips no level. */
  const outline: number[] = [];

  const clean = (node: Nodes, isProse: boolean): ElementContent[] => {
    if (node.type === "text") return [isProse ? rawNode(site.linkify(node.value, self)) : node];
    if (node.type !== "element") return [];
    if (node.tagName === "blockquote") markAlert(node);
    if (node.tagName === "pre") return [codeBlock(site, node)];

    const { tagName } = node;
    const { style, align, ...properties } = node.properties;
    applyImageSizes(node.children);
    const children = node.children.flatMap((child) => clean(child, isProse && !UNLINKED.includes(tagName)));
    const element: Element = { type: "element", tagName, properties, children };

    if (tagName === "a") {
      const href = resolveLink(site, path, String(properties.href ?? ""));
      return href === undefined ? children : [{ ...element, properties: { ...properties, href } }];
    }
    if (tagName === "img") return [image(element, resolveLink(site, path, String(properties.src)), isProse)];
    if (tagName === "table") return [wrap("div", { className: ["scrolls"], tabIndex: 0 }, element)];
    if (tagName === "input") properties.ariaLabel = properties.checked ? "Done" : "Not done";
    if (style || align) properties.className = [/center|right/.exec(String(style ?? align))?.[0] ?? "left"];
    if (/^h\d$/.test(tagName) && !properties.id) {
      while ((outline.at(-1) ?? 0) >= Number(tagName[1])) outline.pop();
      element.tagName = `h${Math.min(6, outline.push(Number(tagName[1])) + 1)}`;
      properties.id = slugger.slug(textOf(node)) || undefined;
    }
    return [element];
  };

  return hastToHtml(parseBody(text).children.flatMap((node) => clean(node, true)));
}

/** A diagram's source stays in the page, for a reader without scripts and for when it can't be drawn. */
function codeBlock({ highlight }: Site, pre: Element): Element {
  const [code] = pre.children;
  const language = /^language-(\S+)/.exec(code?.type === "element" ? String(code.properties.className) : "")?.[1] ?? "";
  const source = textOf(pre);
  const content = highlight ? rawNode(highlight(source, language)) : textNode(source);
  const block = wrap("pre", { tabIndex: 0 }, wrap("code", {}, content));
  return language.toLowerCase() === "mermaid" ? wrap("mermaid-diagram", {}, block) : block;
}

function applyImageSizes(siblings: ElementContent[]): void {
  for (const [index, node] of siblings.entries()) {
    const next = siblings[index + 1];
    if (node.type !== "element" || node.tagName !== "img" || next?.type !== "text") continue;
    node.properties.width ??= /width=["']?(\d+%?)/.exec(IMAGE_SIZE.exec(next.value)?.[0] ?? "")?.[1];
    next.value = next.value.replace(IMAGE_SIZE, "");
  }
}

/** The site asks no other host for anything, so an image from elsewhere becomes a link to it. */
function image(element: Element, src: string | undefined, mayLink: boolean): ElementContent {
  const { alt = "", src: typed } = element.properties;
  if (src && /^(?:\/(?![/\\])|data:)/.test(src))
    return { ...element, properties: { ...element.properties, alt, src, loading: "lazy" } };
  const label = textNode(String(alt || typed));
  return src && mayLink ? wrap("a", { href: src }, label) : label;
}

const textNode = (value: string): ElementContent => ({ type: "text", value });
const rawNode = (html: string): ElementContent => ({ type: "raw", value: html }) as never;

function wrap(tagName: string, properties: Element["properties"], child: ElementContent): Element {
  return { type: "element", tagName, properties, children: [child] };
}
