import { z } from "zod";
import { runDriver } from "../../authoring/branches/driver.ts";
import { defineCommand } from "../../commands/define.ts";
import { operand } from "../../commands/inputs.ts";

export default defineCommand({
  examples: ["%O %A %B %P"],
  input: {
    base: operand("base", "the file that holds the common version", z.string()),
    ours: operand("ours", "the file that holds our version, and gets the result", z.string()),
    theirs: operand("theirs", "the file that holds their version", z.string()),
    path: operand("path", "its path in the repository", z.string()),
  },
  run: ({ path, base, ours, theirs }) => runDriver({ base, ours, theirs }, path),
  formats: { text: (answer) => answer },
  notes: (answer, { path }) => [answer === "conflict" && `${path} has a conflict. Run \`findings resolve\`.`],
  failed: (answer) => answer !== "merged",
});
