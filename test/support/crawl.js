import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** Every link, image, script and style of a built site that leads to no file or anchor, or out of its base. */
export function deadLinks(folder, base) {
  const pages = readdirSync(folder, { recursive: true }).filter(
    (path) => path.endsWith(".html") && statSync(join(folder, path)).isFile(),
  );
  const texts = new Map(pages.map((path) => [join(folder, path), readFileSync(join(folder, path), "utf8")]));
  const dead = new Set();
  for (const page of pages) {
    for (const [, link] of texts.get(join(folder, page)).matchAll(/<[a-z][^<>]*? (?:href|src)="([^"]*)"/g)) {
      const url = new URL(link.replace(/&#38;|&amp;/g, "&"), `http://site${base}${page}`);
      if (url.origin !== "http://site") continue;
      const file = join(
        folder,
        decodeURIComponent(url.pathname.slice(base.length)).replace(/(?<=^|\/)$/, "index.html"),
      );
      const hasAnchor = !url.hash || texts.get(file)?.includes(` id="${decodeURIComponent(url.hash.slice(1))}"`);
      if (!url.pathname.startsWith(base) || !existsSync(file) || !hasAnchor) dead.add(`${page} → ${link}`);
    }
  }
  return [...dead];
}
