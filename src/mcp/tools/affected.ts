import { text } from "../../../schema/values.ts";
import { count } from "../../../schema/wording.ts";
import { type AffectedFinding, distanceOf } from "../../code/affected/affected.ts";
import { shortHash } from "../../code/tracing/checkout.ts";
import { affectedBy } from "../../commands/affected.ts";
import { page, placesText, recordLine } from "../lines.ts";
import { caveats } from "../session.ts";
import { offset, type ToolFactory, tool } from "../tool.ts";

const MOST_CLAIMS = 5;

export const affected: ToolFactory = ({ repos }) =>
  tool({
    name: "affected",
    description:
      "The findings that your change touches: those it may fix, and fixes it could undo. Call it before you commit or hand over.",
    effect: "reads",
    input: () => ({
      base: text
        .optional()
        .describe("A branch, such as origin/main, to take in your commits too. Default: only what is uncommitted."),
      offset,
    }),
    run({ base, offset }, loaded) {
      const remarks = caveats(loaded);
      const impact = affectedBy(loaded.catalogue, { base, uncommitted: true, repos: repos?.slice(0, 1) });
      const { findings } = impact;
      const line = (each: AffectedFinding): string => {
        const closest = each.citations.filter((citation) => distanceOf(citation) === distanceOf(each));
        const places = closest.map(({ citation, assumed }) => ({ ...citation, mark: assumed ? "?" : "" }));
        return `${relationOf(each)}: ${recordLine(impact.catalogue, each.finding)} (${placesText(places)})`;
      };

      if (findings.some(({ citations }) => citations.some(({ assumed }) => assumed)))
        remarks.push("? marks lines that have no usable pin, and may have moved.");
      if (impact.unplaced.length > 0)
        remarks.push(
          `No single file of this repository fits ${count(impact.unplaced.length, "citation")}, so those were not checked.`,
        );
      for (const { commit, finding } of impact.claims.slice(0, MOST_CLAIMS))
        remarks.push(`Commit ${shortHash(commit)} says that it fixes ${finding.id}, which is still open.`);
      return [`The change touches ${count(findings.length, "finding")}.`, ...page(findings, offset, line), ...remarks];
    },
  });

function relationOf({ touch, nearby, isOpen }: AffectedFinding): string {
  if (touch === "lines") return isOpen ? "Edits its lines" : "Edits the lines of a fix";
  return nearby ? "Edits close by" : "Same file";
}
