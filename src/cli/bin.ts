#!/usr/bin/env node
import { CommanderError } from "commander";
import { CatalogueError, UsageError } from "../text/errors.ts";
import { createProgram } from "./program.ts";
import { diagnosticsText } from "./reporters/diagnostics-text.ts";
import { paint, tell } from "./terminal.ts";

// `findings list | head` closes the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? process.exitCode : explain(error)),
);

try {
  const program = await createProgram(process.argv[2]);
  await program.parseAsync();
} catch (error) {
  process.exitCode = explain(error);
}

/** Tells the user what went wrong, and returns the exit code. Only a fault of our own gets a stack trace. */
function explain(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const isSystemError = error instanceof Error && "syscall" in error;
  if (!(error instanceof CatalogueError || error instanceof UsageError || isSystemError)) throw error;

  if (error instanceof CatalogueError && error.diagnostics.length > 0) tell(`${diagnosticsText(error.diagnostics)}\n`);
  tell(`${paint("red", "error")}  ${error.message}`);
  return error instanceof CatalogueError ? 1 : 2;
}
