import { decisionStatus, decisionStatusNamed, supersededBy } from "../model/decisions.ts";
import type { Rule } from "./rule.ts";

const DECISION = { type: "decision", severity: undefined, verification: undefined, status: "accepted" };

export const stillAccepted: Rule = {
  name: "still-accepted",
  level: "warning",
  reason: "A decision that an accepted one supersedes is no longer in force, and a reader of its file should see that.",
  bad: { "D-1.md": DECISION, "D-2.md": { ...DECISION, supersedes: ["D-1"] } },
  good: { "D-1.md": { ...DECISION, status: "superseded" }, "D-2.md": { ...DECISION, supersedes: ["D-1"] } },
  needs: ["status"],
  check(record, catalogue) {
    if (record.type !== "decision" || decisionStatus(catalogue, record) === record.status) return [];
    // In a cycle, which another rule reports, nothing says which one is the newest.
    const line = new Set(supersededBy(catalogue, record));
    for (const each of line) for (const next of supersededBy(catalogue, each)) line.add(next);
    if (line.has(record)) return [];

    const newer = supersededBy(catalogue, record).map(({ id }) => id);
    const status = decisionStatusNamed(catalogue, "superseded");
    const remedy = status ? `Set its status to ${status}` : "Change its status";
    const message = `${record.id} is superseded by ${newer.join(" and ")}, and still ${record.status}. ${remedy}, or use "amends" if it stays in force.`;
    return [{ field: ["status"], message }];
  },
};
