/** A record in a list: its id, title, severity and status. The build and the browser both write it. */
import { badgeHtml, codeHtml, type Tones } from "./html.ts";

export interface Entry {
  id: string;
  title: string;
  status: string;
  severity?: string;
  aliases?: string[];
}

/** Without `href` it holds no link, so that it can stand inside one. */
export function recordLineHtml(tones: Tones, { id, title, severity, status }: Entry, href?: string): string {
  const name = href ? `<a class="id" href="${href}">${id}</a>` : `<span class="id">${id}</span>`;
  const badges = (severity ? `${badgeHtml(tones, "severity", severity)} ` : "") + badgeHtml(tones, "status", status);
  return `<span class="record-line">${name} <span>${codeHtml(title)}</span> <span class="badges">${badges}</span></span>`;
}
