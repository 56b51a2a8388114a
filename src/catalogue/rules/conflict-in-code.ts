import { findConflictMarker } from "../../base/text/conflict-markers.ts";
import type { Rule } from "./rule.ts";

const CONFLICT = ["```", "<<<<<<< HEAD", "retry(job)", "=======", "retry(job, 3)", ">>>>>>> topic", "```"];
const MESSAGE =
  "This code block may hold a merge conflict. Run `findings resolve` or combine the two sides. If it is an example, indent the whole block by one space.";

export const conflictInCode: Rule = {
  name: "conflict-in-code",
  level: "warning",
  reason: "Git's markers in a code block may be an example or a real conflict. Git never indents its own.",
  bad: { "QU-1.md": { body: CONFLICT.join("\n") } },
  good: { "QU-1.md": { body: `As in:\n\n ${CONFLICT.join("\n ")}` } },
  check({ body }) {
    const marker = findConflictMarker(body, { inCode: true });
    return marker && !findConflictMarker(body) ? [{ body: marker, message: MESSAGE }] : [];
  },
};
