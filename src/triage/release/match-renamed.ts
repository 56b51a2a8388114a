import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { pairUp } from "../../catalogue/model/pair-up.ts";

/** Each finding's record in the earlier catalogue, whatever its id was there. */
export function matchRenamed(before: Catalogue, after: Catalogue): Map<Finding, Finding> {
  return pairUp(before.findings, after.findings, [
    ({ id, title }) => [`${id.toLowerCase()}\n${title}`],
    // When two records took one id, the one that gives way keeps only its text.
    ({ title, body }) => [`${title}\n${body}`],
    ({ id, aliases }) => [id, ...aliases].map((name) => name.toLowerCase()),
  ]);
}
