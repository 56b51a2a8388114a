/** All printing and asking. Results go to stdout; progress, warnings and questions go to stderr. */
import { createInterface } from "node:readline";
import type { Spell } from "../base/text/errors.ts";
import { withColours, withoutColours } from "../commands/output/style.ts";

/** Control characters and direction overrides, with which a record's text could redraw the terminal. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROL = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;
const CLEAR_LINE = "\r\u001b[K";

/** The streams of one run. */
export type Io = Pick<NodeJS.Process, "stdin" | "stdout" | "stderr">;

/** Lines for a person to read. */
export function print(io: Io, stream: "stdout" | "stderr", text: string): void {
  const isColoured = io[stream].isTTY && io[stream].hasColors();
  const safe = text.replaceAll("\r\n", "\n").replace(CONTROL, "\uFFFD");
  showProgress(io, "");
  io[stream].write(`${isColoured ? withColours(safe) : withoutColours(safe)}\n`);
}

/** A result for a file or a program, byte for byte unless it lands on a terminal. */
export function printData(io: Io, text: string): void {
  if (io.stdout.isTTY) print(io, "stdout", text.trimEnd());
  else io.stdout.write(text);
}

/** One line that the next replaces, shown only on a terminal. */
export function showProgress({ stderr }: Io, text: string): void {
  if (stderr.isTTY) stderr.write(CLEAR_LINE + text.replace(CONTROL, "").slice(0, (stderr.columns || 80) - 1));
}

/** Asks a person to pick one of the choices by its number. Enter, or the end of the input, picks none. */
export async function choose(io: Io, question: string, choices: readonly string[]): Promise<number | undefined> {
  print(io, "stderr", [question, ...choices.map((choice, index) => `  ${index + 1}  ${choice}`)].join("\n"));
  // The terminal itself edits the line, and turns Ctrl-C into a signal.
  const lines = createInterface({ input: io.stdin, terminal: false });
  const prompt = (): unknown => io.stderr.write("Number, or Enter to leave it: ");
  try {
    prompt();
    for await (const line of lines) {
      if (!line.trim()) break;
      if (choices[Number(line) - 1] !== undefined) return Number(line) - 1;
      prompt();
    }
    return undefined;
  } finally {
    lines.close();
  }
}

/** `dryRun` is `--dry-run`. `repos` is given one at a time, as `--repo`. */
export const spellFlag: Spell = (input, value) => {
  const name = input === "repos" ? "repo" : input.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return value === undefined ? `--${name}` : `--${name} ${value}`;
};
