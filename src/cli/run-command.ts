/** Runs the command that a line names: its result goes to stdout, and its notes to stderr. */
import { text } from "node:stream/consumers";
import type { Command as Commander } from "commander";
import { UsageError } from "../base/text/errors.ts";
import { findFolder } from "../catalogue/load/find-folder.ts";
import { type Context, createContext } from "../commands/context.ts";
import type { Command } from "../commands/define.ts";
import { execute } from "../commands/execute.ts";
import { warning } from "../commands/output/style.ts";
import { readInputs } from "./flags.ts";
import { choose, type Io, print, printData, showProgress, spellFlag } from "./terminal.ts";

interface Program {
  io: Io;
  /** The program, with only the command of this name loaded. */
  programFor(name: string): Promise<Commander>;
}

/** What the command line's own commands get. */
export type CliContext = Context & Program;

/** Returns the exit code. */
export async function runCommand(command: Command, parsed: Commander, { io, programFor }: Program): Promise<number> {
  const { dir, ...given } = readInputs(parsed, command);
  const context: CliContext = { ...contextOf(io, dir as string | undefined), io, programFor };
  const { format, output, notes, failed, blindSpot } = await execute(command, given, context);

  if (format !== "text") printData(io, typeof output === "string" ? output : `${JSON.stringify(output, null, 2)}\n`);
  else if (output) print(io, "stdout", String(output));
  // Both streams may lead into one pipe, where a note must not land inside a long result.
  if (io.stdout.writableLength > 0) await new Promise((resolve) => io.stdout.write("", resolve));
  for (const note of notes) print(io, "stderr", note);
  if (blindSpot) throw new UsageError(blindSpot);
  return failed ? 1 : 0;
}

function contextOf(io: Io, dir: string | undefined): Context {
  if (dir === "") throw new UsageError("--dir is empty. Name the catalogue's folder, or leave it out.");
  // Opening the standard input takes a while, so it is looked at last.
  const isInteractive = io.stdout.isTTY && io.stderr.isTTY && io.stdin.isTTY;
  return createContext({
    dir: dir ?? findFolder(),
    isDirFound: dir === undefined,
    readStdin: () => text(io.stdin),
    choose: isInteractive ? (question, choices) => choose(io, question, choices) : undefined,
    spell: spellFlag,
    progress: (text) => showProgress(io, text),
    warn: (text) => print(io, "stderr", warning(text)),
    exitOnSignal() {
      process.once("SIGINT", () => process.exit(130));
      process.once("SIGTERM", () => process.exit(143));
    },
  });
}
