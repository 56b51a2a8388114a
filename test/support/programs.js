import { spawnSync } from "node:child_process";

/** Whether a test that needs `what` can run. CI sets REQUIRE_PROGRAMS, so that there none is skipped unnoticed. */
export function available(what, isThere) {
  if (!isThere && process.env.REQUIRE_PROGRAMS) throw new Error(`REQUIRE_PROGRAMS is set, and ${what} is missing.`);
  return Boolean(isThere);
}

export const installed = (program) => available(program, spawnSync(program, ["--version"]).status === 0);
