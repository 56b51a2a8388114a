import { resolveLinkPath } from "../../base/text/markdown.ts";
import { findLinkedRecord } from "../../catalogue/model/model.ts";
import type { Site } from "../site.ts";

/** Where GitLab keeps what is pasted into its editor, under the project's address. */
const GITLAB_UPLOAD = /^\/uploads\/[0-9a-f]{32}\//;
/** A path from the top that names no file of the repository may be one of these, on this site or its host. */
const SITE_ADDRESS = /^(?=\/)(?:.*\/[^/.]*|.*\.html|.*\/(?:catalogue\.json|feed\.xml|badge\.svg))$/;

/** Where a link or image in the file `from` leads on the site. Undefined when it leads nowhere, or would run code. */
export function resolveLink(site: Site, from: string, url: string): string | undefined {
  const { catalogue, linkedFiles, attachments, source, at } = site;
  const link = resolveLinkPath(from, url);
  if (!link) return /^(?:https?:|mailto:|data:image\/(?:png|gif|jpeg|webp);|[/#?])/i.test(url) ? url : undefined;

  const path = linkedFiles.get(link.path);
  if (path === undefined) {
    if (GITLAB_UPLOAD.test(url)) return source.project?.concat(url);
    if (SITE_ADDRESS.test(link.path)) return url;
  }
  const record = path === undefined ? findLinkedRecord(catalogue, link.path) : site.recordAt.get(path);
  if (record) return at.record(record.id) + link.hash;
  if ((path ?? link.path).toLowerCase() === "readme.md") return at.page("legend/") + link.hash;
  if (path === undefined) return undefined;
  const meeting = catalogue.meetings.find(({ source }) => source.path === path);
  if (meeting) return at.meeting(meeting.date) + link.hash;
  const attachment = attachments.get(path);
  return (attachment ? at.page(attachment.address) : source.view?.(path))?.concat(link.hash);
}
