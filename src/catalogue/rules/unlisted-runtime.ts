import { embeddedIn } from "../model/runtimes.ts";
import type { Rule } from "./rule.ts";

export const unlistedRuntime: Rule = {
  name: "unlisted-runtime",
  level: "warning",
  reason: "An override for a runtime that the finding doesn't list is a slip in one of the two.",
  bad: { "QU-1.md": { runtimes: ["node"], byRuntime: { deno: { status: "open" } } } },
  good: { "QU-1.md": { runtimes: ["node", "deno"], byRuntime: { deno: { status: "open" } } } },
  needs: ["runtimes"],
  prepare: (catalogue) => (record) => {
    if (record.type !== "finding" || record.runtimes === "all" || record.runtimes.length === 0) return [];
    const { runtimes } = record;
    return Object.keys(record.byRuntime)
      .filter(
        (name) =>
          !record.runtimesDerived &&
          ![name, ...embeddedIn(catalogue.runtimes, name)].some((each) => runtimes.includes(each)),
      )
      .map((name) => ({
        place: { field: ["byRuntime", name], part: "key" },
        message: `${record.id} doesn't list ${name}. Add it to "runtimes", or remove this override.`,
      }));
  },
};
