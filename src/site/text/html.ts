/** Small pieces of HTML that the build and the browser both write. */
import { splitCode } from "../../base/text/plain-text.ts";

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Frontmatter text with its backticks as code, and no links, so that it can stand inside one. */
export function codeHtml(text: string): string {
  return splitCode(text)
    .map(({ from, to, code }) =>
      code ? `<code>${escapeHtml(text.slice(from, to))}</code>` : escapeHtml(text.slice(from, to)),
    )
    .join("");
}

/** The colour of each severity and status, which the stylesheet knows by these names. */
export interface Tones {
  severity: Record<string, "high" | "medium" | "low">;
  status: Record<string, "open" | "fixed" | "closed">;
}

export function badgeHtml(tones: Tones, kind: keyof Tones, value: string): string {
  const tone = Object.hasOwn(tones[kind], value) ? tones[kind][value] : "none";
  return `<span class="${kind} ${tone}">${escapeHtml(value)}</span>`;
}

/** A status with a remark in an element of its own. `fixed` and `fixed on 1 of 3` read as the second alone. */
export function statusHtml(tones: Tones, statuses: string[], remark?: string, tag = "small"): string {
  const badges = statuses.map((status) => badgeHtml(tones, "status", status)).join(" ");
  if (!remark) return badges;
  const repeated = `${statuses} `.toLowerCase();
  return `${badges} <${tag}>${escapeHtml(remark.startsWith(repeated) ? remark.slice(repeated.length) : remark)}</${tag}>`;
}

/** JSON that can stand inside a script element. */
export function inlineJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}
