import { list, text } from "../../../schema/values.ts";
import { verifyFindings } from "../../commands/verify.ts";
import { firstPage } from "../lines.ts";
import { dryRun, ids, type ToolFactory, tool } from "../tool.ts";

export const verify: ToolFactory = ({ dir, repos }) =>
  tool({
    name: "verify",
    description:
      "Record that you read the code and an open finding is still there. It pins the citations to the last commit. For a defect that is gone, use `set`.",
    effect: "changes",
    input: () => ({
      ids,
      note: text.optional().describe("What you saw. It is kept as evidence."),
      at: list(text).optional().describe("Where edited lines are now, each as OLD=NEW: src/a.ts:84-85=src/a.ts:93-94."),
      dryRun,
    }),
    async run({ at, ...input }) {
      const { verified } = await verifyFindings({ ...input, places: at, dir, repos });
      const lines = verified.flatMap(({ id, verifiedOn, citations }) => [
        `${id} ${input.dryRun ? "would be" : "is"} verified on ${verifiedOn}.`,
        ...citations.flatMap(({ cited, to, reason }) => {
          if (reason) return `  ${cited} was not re-pinned. ${reason}`;
          return to && to !== cited ? `  ${cited} → ${to}` : [];
        }),
      ]);
      return firstPage(lines);
    },
  });
