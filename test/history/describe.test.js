import { expect, test } from "vitest";
import { describeState } from "../../src/catalogue/history/describe.ts";

test("a new finding's state names the runtimes whose status differs", () => {
  const byRuntime = { dbos: { status: "open" }, js: { status: "fixed" }, edge: { milestone: "2.0" } };
  expect(describeState({ type: "finding", severity: "S1", status: "fixed", byRuntime })).toBe(
    "S1, fixed (open on dbos)",
  );
});
