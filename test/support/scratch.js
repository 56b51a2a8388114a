import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** One folder for all that the tests write, as `inject("scratch")`. Vitest runs this once, before any test. */
export function setup({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), "findings-test-"));
  provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
