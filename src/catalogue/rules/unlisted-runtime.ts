import { embeddedIn } from "../model/runtimes.ts";
import type { Rule } from "./rule.ts";

export const unlistedRuntime: Rule = {
  name: "unlisted-runtime",
  level: "warning",
  reason: "An override for a runtime that the finding doesn't list is a slip in one of the two.",
  bad: { "QU-1.md": { runtimes: ["node"], byRuntime: { deno: { status: "open" } } } },
  good: { "QU-1.md": { runtimes: ["node", "deno"], byRuntime: { deno: { status: "open" } } } },
  needs: ["runtimes"],
  checkFinding({ id, runtimes, runtimesDerived, byRuntime }, catalogue) {
    if (runtimesDerived || runtimes === "all" || runtimes.length === 0) return [];
    return Object.keys(byRuntime).flatMap((name) => {
      if ([name, ...embeddedIn(catalogue.runtimes, name)].some((each) => runtimes.includes(each))) return [];
      const message = `${id} doesn't list ${name}. Add it to "runtimes", or remove this override.`;
      return { field: ["byRuntime", name], part: "key", message };
    });
  },
};
