/** The image at `/<ID>/badge.svg`, for merge requests and READMEs. */
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { fixProgress } from "../../catalogue/model/status.ts";
import { entryOf } from "../data/entries.ts";
import type { Site } from "../site.ts";
import { escapeHtml } from "../text/html.ts";

/** Each carries white text at a contrast of 4.5 or more. */
const COLOURS = {
  id: "#3d444d",
  high: "#b3221c",
  medium: "#805200",
  open: "#0b5cad",
  fixed: "#1a6f35",
  other: "#57606a",
};
const FONT = 'font-family="Menlo,Consolas,monospace" font-size="11"';
/** Each text is stretched to fit, so another font can't overflow its box. */
const LETTER_WIDTH = 6.6;
const [PADDING, HEIGHT] = [6, 20];

export function statusBadge(site: Site, record: CatalogueRecord): string {
  const { text, colour } = stateOf(site, record);
  const [left, right] = [widthOf(record.id), widthOf(text)];
  const half = (words: string, from: number, width: number, fill: string): string =>
    `<rect x="${from}" width="${width}" height="${HEIGHT}" fill="${fill}"/>` +
    `<text x="${from + PADDING}" y="14" textLength="${width - 2 * PADDING}" fill="#fff">${escapeHtml(words)}</text>`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="${HEIGHT}" role="img" ${FONT}>`,
    `<title>${record.id}: ${escapeHtml(text)}</title>`,
    half(record.id, 0, left, COLOURS.id),
    half(text, left, right, colour),
    "</svg>",
  ].join("");
}

/** An open finding takes the colour of its severity. */
function stateOf({ catalogue, tones }: Site, record: CatalogueRecord): { text: string; colour: string } {
  const { status } = entryOf(catalogue, record);
  const tone = tones.status[status];
  const colour = tone === "open" || tone === "fixed" ? COLOURS[tone] : COLOURS.other;
  if (record.type === "decision") return { text: status, colour };

  const text = [`${record.severity} ${status}`, fixProgress(catalogue, record)].filter(Boolean).join(", ");
  const urgency = tone === "open" ? tones.severity[record.severity] : undefined;
  return { text, colour: urgency === "high" || urgency === "medium" ? COLOURS[urgency] : colour };
}

function widthOf(text: string): number {
  return Math.round([...text].length * LETTER_WIDTH) + 2 * PADDING;
}
