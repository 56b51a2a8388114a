import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** One folder for all that the tests write, as `inject("scratch")`. Vitest runs this once, before any test. */
export function setup({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), "findings-test-"));
  provide("scratch", scratch);
  return () => rm(scratch, { recursive: true, force: true });
}
