import { routines } from "./code.js";
import { junit } from "./junit.js";
import { finding, project } from "./project.js";

const CODE = routines("first", "second", "third");

/** Edits of a file that holds `CODE`, whose cited line is 9, in the function `second`. */
export const EDITS = {
  fixed: CODE.replace('schedule("second", secondDeadline)', 'schedule("second", checked(secondDeadline))'),
  guarded: CODE.replace('  schedule("second"', '  if (!secondDeadline) return false;\n  schedule("second"'),
  shifted: `// Scheduling.\n\n${CODE}`,
  elsewhere: CODE.replace("thirdDeadline > now()", "thirdDeadline >= now()"),
  original: CODE,
};

export const TWO_RUNTIMES = "runtimes:\n  a: {paths: [a/]}\n  b: {paths: [b/]}\n";

/** A repository with the same code in a/x.ts, b/x.ts and core/x.ts, and QU-1 filed on it. */
export function filed(fields = {}, files = {}) {
  const team = project({ "a/x.ts": CODE, "b/x.ts": CODE, "core/x.ts": CODE, ".gitignore": "*.xml\n", ...files });
  team.commit("File it", { "findings/QU-1.md": finding("QU-1", { evidence: ["core/x.ts:9"], ...fields }) });
  return Object.assign(team, {
    record: async (id = "QU-1") => (await team.json("export")).findings.find((each) => each.id === id),
    /** The flags that give these test results. */
    ran: (outcomes) => team.write({ "run.xml": junit(outcomes) }) && ["--junit", "run.xml"],
    accept: ({ command }) => team.run(...command.split(" ").slice(1)),
  });
}
