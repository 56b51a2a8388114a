import { expect, test } from "vitest";
import { MOST_EVIDENCE_ITEMS } from "../../schema/record.ts";
import { LIMITS } from "../../src/base/text/limits.ts";
import { brackets, items, OVERSIZED, steps, withYaml } from "../support/oversized.js";
import { finding, project } from "../support/project.js";

const SMALL_HEAP = { env: { NODE_OPTIONS: "--max-old-space-size=512" } };

test("all the oversized files at once are refused within a 512 MB heap", () => {
  const files = Object.fromEntries(
    OVERSIZED.map(([, name, text], index) => [`findings/${name === "QU-1.md" ? `${index}/` : ""}${name}`, text()]),
  );
  const team = project(files);
  for (const command of ["check", "build"]) {
    const { status, stdout, stderr } = team.bin(command, SMALL_HEAP);
    expect([status, Object.keys(files).filter((file) => !(stdout + stderr).includes(`${file}:`))]).toEqual([1, []]);
  }
});

test("records just inside every limit build", () => {
  const depth = LIMITS.nesting - 5;
  const bodies = [
    "A word or two. ".repeat((LIMITS.fileBytes - 500) / 15),
    brackets(depth),
    `${"> ".repeat(depth)}x`,
    `${"*a ".repeat(depth)}x${" a*".repeat(depth)}`,
    steps(depth / 2, "- x"),
  ];
  const team = project({
    ...Object.fromEntries(bodies.map((body, index) => [`findings/BO-${index}.md`, finding(`BO-${index}`, { body })])),
    "findings/QU-1.md": withYaml(`extra: {deep: ${brackets(depth)}}`),
    "findings/QU-2.md": finding("QU-2", { evidence: items(MOST_EVIDENCE_ITEMS) }),
  });
  expect(team.bin("build", SMALL_HEAP)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("Built 7 findings"),
  });
  expect(team.read("site/QU-2/index.html")).toContain("src/a.ts:1000");
});
