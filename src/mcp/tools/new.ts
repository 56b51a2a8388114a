import { z } from "zod";
import { EVIDENCE_KINDS } from "../../../schema/evidence.ts";
import { list, text, word } from "../../../schema/values.ts";
import { knownAreas } from "../../authoring/next-id.ts";
import { readWholeRecord } from "../../authoring/record-json.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { createRecord } from "../../commands/new.ts";
import { brief, diagnosticLine, firstPage } from "../lines.ts";
import { dryRun, type ToolFactory, tool, vocabulary } from "../tool.ts";

/** A team that has declared its areas gets no new one from a slip. */
function area(catalogue: Catalogue): z.ZodType<string> {
  const { areas } = catalogue.config;
  const known = knownAreas(catalogue);
  const names = known.map((prefix) => (areas[prefix] ? `${prefix}: ${areas[prefix]}` : prefix)).join("; ");
  if (Object.keys(areas).length === 0)
    return text.describe(`The letters that its id starts with. In use: ${names || "none"}.`);
  const synonyms = Object.fromEntries(Object.entries(areas).map(([prefix, name]) => [name, prefix]));
  return word("an area", known, { synonyms, extensible: true }).describe(`The prefix of its id. ${names}.`);
}

export const newTool: ToolFactory = ({ dir, repos }) =>
  tool({
    name: "new",
    description:
      "File a defect that you found and are not fixing now, or record a decision. It takes the next id, checks and pins the cited lines, and names likely duplicates. With dryRun, it tells you of those first.",
    effect: "adds",
    input(catalogue) {
      const { severity, verification, provenance, runtimes } = vocabulary(catalogue.config);
      return {
        area: area(catalogue),
        title: text.describe("What is wrong, in one line."),
        body: text.optional().describe("Markdown: what happens, when, and what it costs."),
        evidence: list(text)
          .optional()
          .describe(
            `Each item cites lines as they are on disk: "src/retry.ts:84-104 (why it matters)". An item that is no site of the defect starts with its kind, as in "live: seen in 3 of 10 runs". Kinds: ${EVIDENCE_KINDS.slice(1).join(", ")}.`,
          ),
        severity,
        verification,
        provenance,
        runtimes,
        type: word("a type of record", ["finding", "decision"]).optional(),
        fields: z
          .record(z.string(), z.unknown())
          .optional()
          .describe("Any other fields, such as owner, tags, related or witnessedBy."),
        dryRun,
      };
    },
    async run({ fields, dryRun, ...named }) {
      const filed = await createRecord({ ...readWholeRecord({ ...fields, ...named }), dir, repos, dryRun });
      const { id, file, warnings, duplicates, advice } = filed;
      const inNewArea = filed.knownAreas.includes(filed.area) ? "" : ", in a new area";
      const lines = [
        dryRun ? `Nothing was written. It would be ${id}${inNewArea}.` : `Filed ${id} as ${file}${inNewArea}.`,
        ...duplicates.map(
          (other) => `Likely duplicate: ${other.id} [${other.status}] ${brief(other.title)} (${other.reason})`,
        ),
      ];
      if (duplicates[0]) {
        const cure = dryRun
          ? "add your evidence to that one with `set`"
          : `call \`merge\` with ids ["${id}"] and into "${duplicates[0].id}"`;
        lines.push(`Compare with \`show\`. If it is the same defect, ${cure}.`);
      }
      return firstPage([...lines, ...warnings.map(diagnosticLine), ...advice]);
    },
  });
