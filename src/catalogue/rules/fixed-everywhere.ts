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
  prepare:
    ({ config, runtimes }) =>
    (record) => {
      if (record.type !== "finding" || !isOpen(config, record.status)) return [];
      // Without runtimes in catalogue.yaml, nothing says how many there are.
      if ((record.runtimes === "all" || record.inSharedCode) && !config.runtimes) return [];
      const listed = runtimesToList(record, runtimes);
      const statuses = [...listed, ...Object.keys(record.byRuntime)].map(
        (name) => effectiveFields(record, name).status,
      );
      const fix = statuses.find((status) => isFixed(config, status));
      if (listed.length === 0 || !fix || statuses.some((status) => isOpen(config, status))) return [];

      const otherwise = record.runtimesDerived ? ', or list its other runtimes under "runtimes"' : "";
      const message = `${record.id} is fixed on each of its runtimes. Close it with \`findings set ${record.id} status=${fix}\`${otherwise}.`;
      return [{ place: { field: ["status"] }, message }];
    },
};
