import type { EvidenceKind } from "../../../schema/evidence.ts";
import type { Rule } from "./rule.ts";

/** These comment on a finding, and neither show it nor infer it. */
const REMARKS: EvidenceKind[] = ["related", "severity", "note"];

export const verifiedByInference: Rule = {
  name: "verified-by-inference",
  level: "warning",
  reason: "`verified` tells a reader that someone saw it, in the source or at run time.",
  bad: { "QU-1.md": { evidence: [{ inferred: "a second worker would race" }] } },
  good: { "QU-1.md": { verification: "partly-inferred", evidence: [{ inferred: "a second worker would race" }] } },
  needs: ["evidence"],
  checkFinding({ id, verification, evidence }) {
    const grounds = evidence.filter(({ kind }) => !REMARKS.includes(kind));
    const isOnlyInferred = grounds.length > 0 && grounds.every(({ kind }) => kind === "inferred");
    const message = `${id} is verified, but all its evidence is inferred. Add what was observed, or use partly-inferred.`;
    return verification === "verified" && isOnlyInferred ? [{ field: ["verification"], message }] : [];
  },
};
