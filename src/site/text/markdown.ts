/** A body as HTML. Raw HTML shows as typed, and only links that navigate are kept. */
import Slugger from "github-slugger";
import type { Element, ElementContent, Nodes, Root } from "hast";
import { hastToHtml, markdownToHast } from "satteri";
import { MARKDOWN_FEATURES } from "../../text/markdown.ts";
import type { Site } from "../site.ts";
import { resolveLink } from "./links.ts";

export interface Markdown {
  text: string;
  /** Its file's path in the catalogue, which relative links start from. */
  path: string;
  /** The record that it belongs to. */
  self?: string;
}

export function markdownHtml(site: Site, { text, path, self }: Markdown): string {
  const slugger = new Slugger();
  /** The typed depths of the headings that are open, so that the page's outline starts at h2 and skips no level. */
  const outline: number[] = [];

  const clean = (node: Nodes | { type: "raw"; value: string }, isProse: boolean): ElementContent[] => {
    if (node.type === "text" || node.type === "raw") {
      return [
        isProse
          ? ({ type: "raw", value: site.linkify(node.value, self) } as never)
          : { type: "text", value: node.value },
      ];
    }
    if (node.type !== "element") return [];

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
  return hastToHtml(root.children.flatMap((node) => clean(node, true)));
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

function textOf(node: Nodes): string {
  if ("children" in node) return node.children.map(textOf).join("");
  return "value" in node ? node.value : "";
}
