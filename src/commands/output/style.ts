/** Plain lines with marks for colour, which a terminal shows and every other front drops. */
import { styleText } from "node:util";

type Style = "red" | "yellow" | "green" | "dim" | "bold";

/** Our own styling travels under a noncharacter, so that every escape character in the text can be defused. */
const OUR_ESCAPE = "\uFDEF";
const OUR_STYLE = /\uFDEF(\[\d{1,2}m)/g;

export function paint(style: Style, text: string): string {
  return styleText(style, "|", { validateStream: false }).replaceAll("\u001b", OUR_ESCAPE).split("|").join(text);
}

export function withColours(text: string): string {
  return text.replace(OUR_STYLE, "\u001b$1");
}

export function withoutColours(text: string): string {
  return text.replace(OUR_STYLE, "");
}

export function warning(text: string): string {
  return `${paint("yellow", "warning")}  ${text}`;
}

/** Rows as aligned columns. */
export function columns(rows: readonly (readonly string[])[]): string {
  const lengthOf = (cell: string): number => withoutColours(cell).length;
  const widths: number[] = [];
  for (const row of rows)
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, lengthOf(cell));
  const pad = (cell: string, index: number): string =>
    cell.replace(/(?<!\s)\s*\n\s*/g, " ") + " ".repeat((widths[index] ?? 0) - lengthOf(cell));
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

/** Indented rows under a heading, or nothing without rows. */
export function section(heading: string, rows: readonly (readonly string[])[]): string {
  return rows.length === 0 ? "" : `${paint("bold", heading)}\n${columns(rows.map((row) => ["", ...row]))}`;
}
