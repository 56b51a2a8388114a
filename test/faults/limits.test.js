import { expect, test } from "vitest";
import { assemble } from "../support/catalogue.js";
import { OVERSIZED, withYaml } from "../support/oversized.js";
import { finding, project } from "../support/project.js";

test.each(OVERSIZED)("%s is refused by name", async (_, path, text, cause) => {
  const team = project({ [`findings/${path}`]: text() });
  for (const command of ["check", "build"]) {
    const { status, stdout, stderr } = await team.run(command);
    expect([status, (stdout + stderr).slice(0, 2000)]).toEqual([
      1,
      expect.stringMatching(`^findings/${path}:[^]*${cause}`),
    ]);
    expect((stdout + stderr).length).toBeLessThan(2000);
  }
});

const LOG = Array(150).fill('WARN payload={"args":[1,2,... (cut)').join("\n");
const indented = (prefix) => LOG.replace(/^/gm, prefix);

test.each([
  ["in a code fence", finding("QU-1", { body: `~~~text\n${LOG}\n${"[".repeat(300)}\n${">".repeat(300)}\n~~~` })],
  [
    "in a list's code fence",
    finding("QU-1", { body: `1. Run:\n   ~~~\n${indented("   ")}${"{".repeat(300)}\n   ~~~` }),
  ],
  [
    "as indented code",
    finding("QU-1", { body: `- Run it.\n\nIt says:\n\n    ${"[".repeat(300)}\n\n\t${"- ".repeat(300)}x` }),
  ],
  ["as plain lines", finding("QU-1", { body: LOG })],
  ["in a block of YAML", withYaml(`resolution: |\n${indented("  ")}`)],
  ["in quotes", withYaml(`resolution: '${LOG.replaceAll("\n", " ")}'`)],
])("a pasted log %s is not nested markup", (_, text) => {
  expect(assemble({ "QU-1.md": text }).diagnostics).toEqual([]);
});

test("a fence that ends with its list item shields nothing after it", () => {
  const body = `- a\n  ~~~\n${"[".repeat(300)}`;
  expect(assemble({ "QU-1.md": finding("QU-1", { body }) }).diagnostics).toMatchObject([{ rule: "limit" }]);
});

test.each(["Text\n", "- item\n\n", "1. item\nthat goes on\n\n", "[^1]: note\n\n"])(
  "an indented line after %j is no code",
  (before) => {
    const body = `${before}    ${"[".repeat(300)}`;
    expect(assemble({ "QU-1.md": finding("QU-1", { body }) }).diagnostics).toMatchObject([{ rule: "limit" }]);
  },
);
