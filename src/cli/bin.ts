#!/usr/bin/env node
import module from "node:module";
import { fileURLToPath } from "node:url";
import { subfolder } from "../base/cache/folder.ts";
import { findCacheFolder } from "../base/cache/open.ts";

// `findings list | head` closes the pipe early, which is no fault.
function onWriteError(error: NodeJS.ErrnoException): void {
  if (error.code === "EPIPE") return;
  process.stderr.write(`error  ${error.message}\n`);
  process.exit(2);
}
process.stdout.on("error", onWriteError);
process.stderr.on("error", onWriteError);

// Node 22 and later can keep compiled code. That must begin before the program is imported.
if (module.enableCompileCache) {
  const folder = subfolder(findCacheFolder(fileURLToPath(import.meta.url)), "code");
  if (folder) module.enableCompileCache(folder);
}

// The bundle is CommonJS, which has no `await` at the top.
import("./run.ts").then(async ({ run }) => {
  process.exitCode = await run(process.argv.slice(2), process);
});
