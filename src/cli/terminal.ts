/** All printing. Results go to stdout; progress and warnings go to stderr. */
import type { Spell } from "../base/text/errors.ts";
import { warning, withColours, withoutColours } from "../commands/output/style.ts";

/** Control characters and direction overrides, with which a record's text could redraw the terminal. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROL = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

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
    stream.write(`${isColoured ? withColours(safe) : withoutColours(safe)}\n`);
  };
  const printData = (text: string): void => {
    if (stdout.isTTY) write(stdout, text.trimEnd());
    else stdout.write(text);
  };
  return {
    io,
    print: (text) => write(stdout, text),
    printData,
    tell: (text) => write(stderr, text),
    warn: (text) => write(stderr, warning(text)),
    progress(text) {
      if (stderr.isTTY) stderr.write(CLEAR_LINE + text.replace(CONTROL, "").slice(0, (stderr.columns || 80) - 1));
    },
    fail,
  };
}

/** `dryRun` is `--dry-run`. `repos` is given one at a time, as `--repo`. */
export const spellFlag: Spell = (input, value) => {
  const name = input === "repos" ? "repo" : input.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return value === undefined ? `--${name}` : `--${name} ${value}`;
};
