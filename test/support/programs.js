import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Whether a test that needs `what` can run. CI sets REQUIRE_PROGRAMS, so that there none is skipped unnoticed. */
export function available(what, isThere) {
  if (!isThere && process.env.REQUIRE_PROGRAMS) throw new Error(`REQUIRE_PROGRAMS is set, and ${what} is missing.`);
  return Boolean(isThere);
}

export const installed = (program) => available(program, spawnSync(program, ["--version"]).status === 0);

/** The path of the first of these that is on PATH. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
