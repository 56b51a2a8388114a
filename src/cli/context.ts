import { text } from "node:stream/consumers";
import type { Command as Commander } from "commander";
import { UsageError } from "../base/text/errors.ts";
import { findFolder } from "../catalogue/load/find-folder.ts";
import { type Context, createContext } from "../commands/context.ts";
import { warning } from "../commands/output/style.ts";
import { choose, type Io, print, showProgress, spellFlag } from "./terminal.ts";

/** What the command line's own commands get. */
export interface CliContext extends Context {
  io: Io;
  /** The program, with only the command of this name loaded. */
  programFor(name: string): Promise<Commander>;
}

export function cliContext(dir: string | undefined, { io, programFor }: Omit<CliContext, keyof Context>): CliContext {
  if (dir === "") throw new UsageError("--dir is empty. Name the catalogue's folder, or leave it out.");
  // Opening the standard input takes a while, so it is looked at last.
  const isInteractive = io.stdout.isTTY && io.stderr.isTTY && io.stdin.isTTY;
  const context = createContext({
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
  return { ...context, io, programFor };
}
