import type { Rule } from "./rule.ts";

export const duplicateAnchor: Rule = {
  name: "duplicate-anchor",
  level: "error",
  reason: "A link to an evidence item must reach that item and no other.",
  bad: {
    "QU-1.md": {
      evidence: [
        { id: "loop", text: "src/a.ts:1" },
        { id: "loop", text: "src/b.ts:2" },
      ],
    },
  },
  good: {
    "QU-1.md": {
      evidence: [
        { id: "loop", text: "src/a.ts:1" },
        { id: "exit", text: "src/b.ts:2" },
      ],
    },
  },
  prepare: () => (record) =>
    record.evidence.flatMap(({ id, anchor }, index) => {
      if (id === undefined || id === anchor) return [];
      return [
        {
          place: { field: ["evidence", index, "id"] },
          message: `An earlier item has the id "${id}". Give this one another.`,
        },
      ];
    }),
};
