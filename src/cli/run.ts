import { type Command as Commander, CommanderError } from "commander";
import { CatalogueError, messageOf, UsageError } from "../base/text/errors.ts";
import { execute } from "../commands/execute.ts";
import { diagnosticsNote } from "../commands/output/diagnostics.ts";
import { paint } from "../commands/output/style.ts";
import { cliContext } from "./context.ts";
import { readInputs } from "./flags.ts";
import { createProgram, loadCommand } from "./program.ts";
import { type Io, print, printData, spellFlag } from "./terminal.ts";

/** Runs one command line, and returns its exit code. As in `node:fs`, a relative path starts at the working folder. */
export function run(argv: readonly string[], io: Io): Promise<number> {
  return runCommand(argv, io).catch((error) => explain(error, io));
}

async function runCommand(argv: readonly string[], io: Io): Promise<number> {
  const name = argv.find((word) => !word.startsWith("-") && word !== "help") ?? "";
  const programFor = (only: string) => createProgram(io, only);
  // Anything but a command to run, such as --help, ends here.
  const { commands } = (await programFor(name)).parse(argv, { from: "user" });
  const command = await loadCommand(name);
  const { dir, ...given } = readInputs(commands.find((each) => each.name() === name) as Commander, command);
  const context = cliContext(dir as string | undefined, { io, programFor });
  const { format, output, notes, failed, blindSpot } = await execute(command, given, context);

  if (format !== "text") printData(io, typeof output === "string" ? output : `${JSON.stringify(output, null, 2)}\n`);
  else if (output) print(io, "stdout", String(output));
  for (const note of notes) print(io, "stderr", note);
  if (blindSpot) throw new UsageError(blindSpot);
  return failed ? 1 : 0;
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
