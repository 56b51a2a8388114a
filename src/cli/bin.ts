#!/usr/bin/env node
import { run } from "./run.ts";

// `findings list | head` closes the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  process.stderr.write(`error  ${error.message}\n`);
  process.exit(2);
});

process.exitCode = await run(process.argv.slice(2), process);
