import { resolveRelative } from "../../base/text/markdown.ts";
import { findRecord } from "../../catalogue/model/model.ts";
import type { Site } from "../site.ts";

/** Where a link or image in the file `from` leads on the site. Undefined when it leads nowhere, or would run code. */
export function resolveLink(site: Site, from: string, url: string): string | undefined {
  const relative = resolveRelative(from, url);
  if (!relative) return /^(?:https?:|mailto:|data:image\/(?:png|gif|jpeg|webp);|[/#?])/i.test(url) ? url : undefined;

  const { path, hash } = relative;
  const record = site.recordAt.get(path) ?? findRecord(site.catalogue, path.replace(/^(?:.*\/)?([^/]+)\/?$/, "$1"));
  if (record) return site.at.record(record.id) + hash;
  if (path.toLowerCase() === "readme.md") return site.at.page("legend/") + hash;
  const attachment = site.attachments.get(path);
  return attachment ? site.at.page(attachment.address) + hash : site.source.view?.(path)?.concat(hash);
}
