/** A tally as a bar, with a part for each severity. */
import type { Tally } from "../data/tally.ts";
import { escapeHtml, type Tones } from "./html.ts";

export interface BarScale {
  /** The total that fills `width`. */
  most: number;
  /** In pixels. */
  width: number;
}

const ZERO = '<span class="bar"><b class="muted">0</b></span>';

/** The pages' policy allows no inline style, so an empty image gives a part its width. */
function spacer(count: number, { most, width }: BarScale, attributes = ""): string {
  return `<svg${attributes} width="${Math.max(4, Math.round((count / most) * width))}" aria-hidden="true"></svg>`;
}

const toneOf = (tones: Tones, severity: string): string =>
  (Object.hasOwn(tones.severity, severity) && tones.severity[severity]) || "none";

/** One link, to all of its rows. */
export function smallBarHtml(tones: Tones, { total, href, severities }: Tally, scale: BarScale): string {
  if (total === 0) return ZERO;
  const title = escapeHtml(severities.map(({ name, count }) => `${name}: ${count}`).join(", "));
  const parts = severities.map(({ name, count }) => spacer(count, scale, ` class="${toneOf(tones, name)}"`));
  return `<a class="bar" href="${escapeHtml(href)}" title="${title}"><b>${total}</b>${parts.join("")}</a>`;
}

/** Each part shows its number, and is a link of its own. */
export function splitBarHtml(tones: Tones, { total, href, severities }: Tally, scale: BarScale): string {
  if (total === 0) return ZERO;
  const parts = severities.map(
    ({ name, count, href }) =>
      `<a class="${toneOf(tones, name)}" href="${escapeHtml(href)}" title="${escapeHtml(name)}">${spacer(count, scale)}${count}</a>`,
  );
  return `<span class="bar"><a href="${escapeHtml(href)}"><b>${total}</b></a>${parts.join("")}</span>`;
}

/** Says which part is which severity. */
export function barKeyHtml(tones: Tones, severities: string[]): string {
  const parts = severities.map((name) => `<span class="${toneOf(tones, name)}">${escapeHtml(name)}</span>`);
  return `<span class="bar-key">${parts.join("")}</span>`;
}
