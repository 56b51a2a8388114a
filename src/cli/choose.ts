import { createInterface } from "node:readline";
import type { Io, Terminal } from "./terminal.ts";

export function isInteractive({ stdin, stdout, stderr }: Io): boolean {
  return Boolean(Reflect.get(stdin, "isTTY") && stdout.isTTY && stderr.isTTY);
}

/** Asks a person to pick one of the choices by its number. Enter, or the end of the input, picks none. */
export async function choose(
  { io, tell }: Terminal,
  question: string,
  choices: readonly string[],
): Promise<number | undefined> {
  tell([question, ...choices.map((choice, index) => `  ${index + 1}  ${choice}`)].join("\n"));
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
