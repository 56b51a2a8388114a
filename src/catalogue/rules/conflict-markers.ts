import { CONFLICT_MESSAGE, findConflictMarker } from "../../base/text/conflict-markers.ts";
import type { Rule } from "./rule.ts";

export const conflictMarkers: Rule = {
  name: "conflict-markers",
  level: "error",
  reason: "A merge conflict that was committed says two things at once.",
  bad: { "QU-1.md": { body: "<<<<<<< HEAD\nIt drops one job.\n=======\nIt drops all.\n>>>>>>> topic" } },
  good: { "QU-1.md": { body: "It drops all." } },
  check({ body }) {
    const marker = findConflictMarker(body);
    return marker ? [{ body: marker, message: CONFLICT_MESSAGE }] : [];
  },
};
