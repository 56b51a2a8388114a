import { isOpen } from "../model/status.ts";
import type { Rule } from "./rule.ts";

export const openDuplicate: Rule = {
  name: "open-duplicate",
  level: "error",
  reason: "An open duplicate counts one defect twice.",
  bad: { "QU-1.md": {}, "QU-2.md": { duplicateOf: "QU-1" } },
  good: { "QU-1.md": {}, "QU-2.md": { status: "withdrawn", duplicateOf: "QU-1" } },
  needs: ["status"],
  checkFinding({ id, status, duplicateOf }, { config }) {
    const message = `${id} is a duplicate, and still ${status}. Close it, or use "related" instead.`;
    return duplicateOf && isOpen(config, status) ? [{ field: ["duplicateOf"], message }] : [];
  },
};
