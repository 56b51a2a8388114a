import type { Finding, Vocabulary } from "../model/model.ts";
import { runtimesToList } from "../model/runtimes.ts";
import { effectiveFields, isFixed, isOpen } from "../model/status.ts";
import type { Rule } from "./rule.ts";

const fixed = { status: "fixed", fixedIn: ["!279"] };

export const fixedEverywhere: Rule = {
  name: "fixed-everywhere",
  level: "warning",
  reason: "A finding that is fixed on every runtime and still open is listed as work that nobody can do.",
  bad: { "QU-1.md": { runtimes: ["node", "deno"], byRuntime: { node: fixed, deno: fixed } } },
  good: { "QU-1.md": { runtimes: ["node", "deno"], byRuntime: { node: fixed } } },
  needs: ["status", "runtimes", "byRuntime"],
  checkFinding(finding, vocabulary) {
    if (!isFixedEverywhere(vocabulary, finding)) return [];
    const otherwise = finding.runtimesDerived ? ', or list its other runtimes under "runtimes"' : "";
    const message = `${finding.id} is fixed on each of its runtimes. Close it with \`findings close ${finding.id}\`${otherwise}.`;
    return [{ field: ["status"], message }];
  },
};

/** Whether only the finding's own status is still open, as after a merge of two branches that each closed a runtime. */
export function isFixedEverywhere({ config, runtimes }: Vocabulary, finding: Finding): boolean {
  if (!isOpen(config, finding.status)) return false;
  // Without runtimes in catalogue.yaml, nothing says how many there are.
  if ((finding.runtimes === "all" || finding.inSharedCode) && !config.runtimes) return false;
  const listed = runtimesToList(finding, runtimes);
  const statuses = [...listed, ...Object.keys(finding.byRuntime)].map((name) => effectiveFields(finding, name).status);
  const hasFix = statuses.some((status) => isFixed(config, status));
  return listed.length > 0 && hasFix && !statuses.some((status) => isOpen(config, status));
}
