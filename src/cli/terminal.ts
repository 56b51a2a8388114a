/** All printing. Results go to stdout; progress and warnings go to stderr. */
import { styleText } from "node:util";

/** Control characters and direction overrides, with which a record's text could redraw the terminal. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROL = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

type Style = "red" | "yellow" | "green" | "dim" | "bold";

/** Our own styling travels under a noncharacter, so that every escape character in the text can be defused. */
const OUR_ESCAPE = "\uFDEF";
const OUR_STYLE = /\uFDEF(\[\d{1,2}m)/g;

/** A stream to write to. The optional members are a terminal's. */
export type Output = NodeJS.WritableStream & Partial<Pick<NodeJS.WriteStream, "isTTY" | "columns" | "hasColors">>;

/** The streams of one run. `process` is one. */
export interface Io {
  stdin: NodeJS.ReadableStream;
  stdout: Output;
  stderr: Output;
}

/** How a command speaks. */
export interface Terminal {
  io: Io;
  /** A result for a person to read. */
  print(text: string): void;
  /** A result for a file or a program, byte for byte unless it lands on a terminal. */
  printData(text: string): void;
  printJson(value: unknown): void;
  /** A summary, a warning or an error. */
  tell(text: string): void;
  warn(text: string): void;
  /** One line that the next replaces, shown only on a terminal. */
  progress(text: string): void;
  /** Makes the exit code 1, and lets the command finish. */
  fail(): void;
}

const CLEAR_LINE = "\r\u001b[K";

export function createTerminal(io: Io, fail: () => void): Terminal {
  const { stdout, stderr } = io;
  const write = (stream: Output, text: string): void => {
    const isColoured = stream.isTTY && stream.hasColors?.();
    const safe = text.replaceAll("\r\n", "\n").replace(CONTROL, "\uFFFD");
    if (stderr.isTTY) stderr.write(CLEAR_LINE);
    stream.write(`${safe.replace(OUR_STYLE, isColoured ? "\u001b$1" : "")}\n`);
  };
  const printData = (text: string): void => {
    if (stdout.isTTY) write(stdout, text.trimEnd());
    else stdout.write(text);
  };
  return {
    io,
    print: (text) => write(stdout, text),
    printData,
    printJson: (value) => printData(`${JSON.stringify(value, null, 2)}\n`),
    tell: (text) => write(stderr, text),
    warn: (text) => write(stderr, `${paint("yellow", "warning")}  ${text}`),
    progress(text) {
      if (stderr.isTTY) stderr.write(CLEAR_LINE + text.replace(CONTROL, "").slice(0, (stderr.columns || 80) - 1));
    },
    fail,
  };
}

/** Styles text for `print` or `tell`. The style is dropped where the stream is no terminal. */
export function paint(style: Style, text: string): string {
  return styleText(style, "|", { validateStream: false }).replaceAll("\u001b", OUR_ESCAPE).split("|").join(text);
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
