import type { Rule } from "./rule.ts";
import { statedStatuses } from "./stated-statuses.ts";

export const missingReason: Rule = {
  name: "missing-reason",
  level: "error",
  reason: "A finding that is withdrawn or untested without a reason gets filed again.",
  bad: { "QU-1.md": { status: "withdrawn" } },
  good: { "QU-1.md": { status: "withdrawn", resolution: "The test measured its own mock." } },
  needs: ["resolution", "duplicateOf"],
  checkFinding: (finding) =>
    statedStatuses(finding).flatMap(({ status, resolution, field }) => {
      const needsReason = status === "untested" || (status === "withdrawn" && !finding.duplicateOf);
      if (!needsReason || resolution) return [];
      return { field, message: `${finding.id} is ${status}, and doesn't say why. Add "resolution" with the reason.` };
    }),
};
