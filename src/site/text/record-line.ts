/** A record in a list: its id, title, severity and status. The build and the browser both write it. */
import { badgeHtml, codeHtml, statusHtml, type Tones } from "./html.ts";

export interface Entry {
  id: string;
  title: string;
  status: string;
  /** Where the status doesn't hold on every runtime, and what blocks it. */
  progress?: string;
  severity?: string;
  aliases?: string[];
}

/** Without `href` it holds no link, so that it can stand inside one. */
export function recordLineHtml(tones: Tones, entry: Entry, href?: string): string {
  const { id, title, severity, status, progress } = entry;
  const name = href ? `<a class="id" href="${href}">${id}</a>` : `<span class="id">${id}</span>`;
  const badges = (severity ? `${badgeHtml(tones, "severity", severity)} ` : "") + statusHtml(tones, [status], progress);
  return `<span class="record-line">${name} <span>${codeHtml(title)}</span> <span class="badges">${badges}</span></span>`;
}
