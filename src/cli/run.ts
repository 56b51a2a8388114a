import { type Command as Commander, CommanderError } from "commander";
import { CatalogueError, messageOf, UsageError } from "../base/text/errors.ts";
import { diagnosticsNote } from "../commands/output/diagnostics.ts";
import { paint } from "../commands/output/style.ts";
import { createProgram, loadCommand } from "./program.ts";
import { type Io, print, spellFlag } from "./terminal.ts";

/** Runs one command line, and returns its exit code. As in `node:fs`, a relative path starts at the working folder. */
export async function run(argv: readonly string[], io: Io): Promise<number> {
  const name = argv.find((word) => !word.startsWith("-") && word !== "help") ?? "";
  const programFor = (only: string): Promise<Commander> => createProgram(io, only);
  try {
    // Anything but a command to run, such as --help, ends here.
    const { commands } = (await programFor(name)).parse(argv, { from: "user" });
    const parsed = commands.find((each) => each.name() === name) as Commander;
    const { runCommand } = await import("./run-command.ts");
    return await runCommand(await loadCommand(name), parsed, { io, programFor });
  } catch (error) {
    return explain(error, io);
  }
}

/** Tells the user what went wrong, and returns the exit code. Only a fault of our own gets a stack trace. */
function explain(error: unknown, io: Io): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const isSystemError = error instanceof Error && "syscall" in error;
  if (!(error instanceof CatalogueError || error instanceof UsageError || isSystemError)) throw error;

  const problems = error instanceof CatalogueError && diagnosticsNote(error.diagnostics);
  if (problems) print(io, "stderr", problems);
  print(io, "stderr", `${paint("red", "error")}  ${messageOf(error, spellFlag)}`);
  return error instanceof CatalogueError ? 1 : 2;
}
