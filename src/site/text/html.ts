/** Small pieces of HTML that the build and the browser both write. */
import { splitCode } from "../../base/text/plain-text.ts";

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Frontmatter text with its backticks as code. By default it has no links, so that it can stand inside one. */
export function codeHtml(text: string, proseHtml: (prose: string) => string = escapeHtml): string {
  return splitCode(text)
    .map(({ from, to, code }) =>
      code ? `<code>${escapeHtml(text.slice(from, to))}</code>` : proseHtml(text.slice(from, to)),
    )
    .join("");
}

/** The colour of each severity and status, which the stylesheet knows by these names. */
export interface Tones {
  severity: Record<string, "high" | "medium" | "low">;
  status: Record<string, "open" | "fixed" | "closed">;
}

export function toneOf(tones: Tones, kind: keyof Tones, value: string): string {
  return (Object.hasOwn(tones[kind], value) && tones[kind][value]) || "none";
}

export function badgeHtml(tones: Tones, kind: keyof Tones, value: string): string {
  return `<span class="${kind} ${toneOf(tones, kind, value)}">${escapeHtml(value)}</span>`;
}

/** After `fixed`, the remark `fixed on 1 of 3` is just `on 1 of 3`. */
export function trimRemark(status: string, remark = ""): string {
  return remark.startsWith(`${status.toLowerCase()} `) ? remark.slice(status.length + 1) : remark;
}

export function statusHtml(tones: Tones, statuses: string[], remark?: string): string {
  const badges = statuses.map((status) => badgeHtml(tones, "status", status)).join(" ");
  return remark ? `${badges} <small>${escapeHtml(trimRemark(String(statuses), remark))}</small>` : badges;
}

/** JSON that can stand inside a script element. */
export function inlineJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}
