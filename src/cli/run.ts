import { CommanderError } from "commander";
import { CatalogueError, messageOf, UsageError } from "../base/text/errors.ts";
import { diagnosticsText } from "../commands/output/diagnostics.ts";
import { paint } from "../commands/output/style.ts";
import { createProgram } from "./program.ts";
import { createTerminal, type Io, spellFlag, type Terminal } from "./terminal.ts";

/** Runs one command line, and returns its exit code. As in `node:fs`, a relative path starts at the working folder. */
export async function run(argv: readonly string[], io: Io): Promise<number> {
  let exitCode = 0;
  const terminal = createTerminal(io, () => {
    exitCode = 1;
  });
  try {
    const program = await createProgram(terminal, argv.find((word) => !word.startsWith("-") && word !== "help") ?? "");
    await program.parseAsync(argv, { from: "user" });
    return exitCode;
  } catch (error) {
    return explain(error, terminal);
  }
}

/** Tells the user what went wrong, and returns the exit code. Only a fault of our own gets a stack trace. */
function explain(error: unknown, { tell }: Terminal): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const isSystemError = error instanceof Error && "syscall" in error;
  if (!(error instanceof CatalogueError || error instanceof UsageError || isSystemError)) throw error;

  if (error instanceof CatalogueError && error.diagnostics.length > 0) tell(`${diagnosticsText(error.diagnostics)}\n`);
  tell(`${paint("red", "error")}  ${messageOf(error, spellFlag)}`);
  return error instanceof CatalogueError ? 1 : 2;
}
