import { expect, test } from "vitest";
import { githubReport } from "../../src/commands/output/annotations.ts";

const some = (length, severity) =>
  Array.from({ length }, (_, at) => ({ file: "a.md", line: at + 1, severity, rule: "schema", message: "Wrong." }));

test("where GitHub would hide annotations, the last that it shows counts them", () => {
  const lines = githubReport([...some(10, "error"), ...some(14, "warning")]).split("\n");
  expect(lines.filter((line) => line.startsWith("::error"))).toHaveLength(10);
  const warnings = lines.filter((line) => line.startsWith("::warning"));
  expect(warnings[9]).toBe("::warning::5 more warnings are not shown here. The job's log has them all.");
  expect(warnings.slice(10).map((line) => /line=(\d+)/.exec(line)[1])).toEqual(["10", "11", "12", "13", "14"]);
});
