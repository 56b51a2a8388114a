import { isPlaceholder } from "../model/evidence.ts";
import type { Rule } from "./rule.ts";

export const noEvidence: Rule = {
  name: "no-evidence",
  level: "warning",
  reason:
    "Nobody can confirm or fix a finding that shows nothing. The note that `new` writes in its place is no evidence.",
  bad: { "QU-1.md": { evidence: [] } },
  good: { "QU-1.md": { evidence: [{ live: "3 of 10 jobs ran past their deadline" }] } },
  needs: ["evidence"],
  checkFinding({ id, evidence }) {
    const message = `${id} has no evidence. Under "evidence", cite the code as path:lines, or say what was observed.`;
    return evidence.every(isPlaceholder) ? [{ field: ["id"], message }] : [];
  },
};
