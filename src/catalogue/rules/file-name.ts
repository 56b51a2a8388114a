import { posix } from "node:path";
import { portablePath } from "../../base/text/portable-path.ts";
import type { Rule } from "./rule.ts";

export const fileName: Rule = {
  name: "file-name",
  level: "warning",
  reason: "People open a record by typing its id, and two branches that take one id then collide in git.",
  bad: { "retry.md": { id: "QU-1" } },
  good: { "queue/QU-1.md": {} },
  check({ id, source }) {
    const { name, base } = posix.parse(source.path);
    if (name === id || name === portablePath(id)) return [];
    return [{ field: ["id"], message: `${id} is in a file named ${base}. Rename it to ${portablePath(id)}.md.` }];
  },
};
