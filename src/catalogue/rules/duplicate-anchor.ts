import type { Rule } from "./rule.ts";

const first = { id: "loop", text: "src/a.ts:1" };

export const duplicateAnchor: Rule = {
  name: "duplicate-anchor",
  level: "error",
  reason: "A link to an evidence item must reach that item and no other.",
  bad: { "QU-1.md": { evidence: [first, { id: "loop", text: "src/b.ts:2" }] } },
  good: { "QU-1.md": { evidence: [first, { id: "exit", text: "src/b.ts:2" }] } },
  check: (record) =>
    record.evidence.flatMap(({ id, anchor }, index) => {
      if (id === undefined || id === anchor) return [];
      const message = `An earlier item has the id "${id}". Give this one another.`;
      return { field: ["evidence", index, "id"], message };
    }),
};
