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
  prepare:
    ({ config }) =>
    (record) => {
      const [, ...overrides] = statedStatuses(record);
      // Once the last runtime is fixed, the record's own status rests on what each runtime says.
      const isSupportedByRuntimes = overrides.length > 0 && overrides.every(({ status }) => isFixed(config, status));
      return (isSupportedByRuntimes ? overrides : statedStatuses(record))
        .filter(
          ({ status, resolution, fixedIn, provenBy }) =>
            isFixed(config, status) && !resolution && !fixedIn.length && !provenBy.length,
        )
        .map(({ status, field }) => ({
          place: { field },
          message: `${record.id} is ${status}, and nothing supports that. Add "provenBy" (tests), "fixedIn" (a merge request or commit) or "resolution".`,
        }));
    },
};
