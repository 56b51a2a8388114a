import { isFixed } from "../model/status.ts";
import type { Rule } from "./rule.ts";
import { statedStatuses } from "./stated-statuses.ts";

export const unsupportedFix: Rule = {
  name: "unsupported-fix",
  level: "error",
  reason: "A fix that names no test, change or reason can't be checked.",
  bad: { "QU-1.md": { status: "fixed" } },
  good: { "QU-1.md": { status: "fixed", fixedIn: ["!279"] } },
  needs: ["resolution", "fixedIn", "provenBy"],
  checkFinding(finding, { config }) {
    const stated = statedStatuses(finding);
    const overrides = stated.slice(1);
    // Once the last runtime is fixed, the finding's own status rests on what each runtime says.
    const restsOnRuntimes = overrides.length > 0 && overrides.every(({ status }) => isFixed(config, status));
    return (restsOnRuntimes ? overrides : stated).flatMap(({ status, resolution, fixedIn, provenBy, field }) => {
      if (!isFixed(config, status) || resolution || fixedIn.length > 0 || provenBy.length > 0) return [];
      const message = `${finding.id} is ${status}, and nothing supports that. Add "provenBy" (tests), "fixedIn" (a merge request or commit) or "resolution".`;
      return { field, message };
    });
  },
};
