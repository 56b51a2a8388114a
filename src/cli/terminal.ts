/** All printing. Results go to stdout; progress and warnings go to stderr. */
import { styleText } from "node:util";

/** Control characters and direction overrides, with which a record's text could redraw the terminal. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROL = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

type Style = "red" | "yellow" | "green" | "dim" | "bold";

/** Our own styling travels under a noncharacter, so that every escape character in the text can be defused. */
const OUR_ESCAPE = "\uFDEF";
const OUR_STYLE = /\uFDEF(\[\d{1,2}m)/g;

function write(stream: NodeJS.WriteStream, text: string): void {
  const isColoured = stream.isTTY && stream.hasColors();
  const safe = text.replaceAll("\r\n", "\n").replace(CONTROL, "\uFFFD");
  if (process.stderr.isTTY) process.stderr.write("\r\u001b[K");
  stream.write(`${safe.replace(OUR_STYLE, isColoured ? "\u001b$1" : "")}\n`);
}

/** Styles text for `print` or `tell`. The style is dropped where the stream is no terminal. */
export function paint(style: Style, text: string): string {
  return styleText(style, "|", { validateStream: false }).replaceAll("\u001b", OUR_ESCAPE).split("|").join(text);
}

/** A result for a person to read. */
export function print(text: string): void {
  write(process.stdout, text);
}

/** A result for a file or a program, byte for byte unless it lands on a terminal. */
export function printData(text: string): void {
  if (process.stdout.isTTY) print(text.trimEnd());
  else process.stdout.write(text);
}

export function printJson(value: unknown): void {
  printData(`${JSON.stringify(value, null, 2)}\n`);
}

/** A summary, a warning or an error. */
export function tell(text: string): void {
  write(process.stderr, text);
}

export function warn(text: string): void {
  tell(`${paint("yellow", "warning")}  ${text}`);
}

/** One line that the next replaces, shown only on a terminal. */
export function progress(text: string): void {
  if (process.stderr.isTTY)
    process.stderr.write(`\r\u001b[K${text.replace(CONTROL, "").slice(0, (process.stderr.columns || 80) - 1)}`);
}

/** Rows as aligned columns. */
export function columns(rows: readonly (readonly string[])[]): string {
  const lengthOf = (cell: string): number => cell.replace(OUR_STYLE, "").length;
  const widths: number[] = [];
  for (const row of rows)
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, lengthOf(cell));
  const pad = (cell: string, index: number): string =>
    cell.replace(/(?<!\s)\s*\n\s*/g, " ") + " ".repeat((widths[index] ?? 0) - lengthOf(cell));
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
