import { evidenceItem } from "../../../schema/evidence.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { type Code, type CodeOptions, openCode } from "./code.ts";
import { withCitedPaths } from "./paths.ts";

const NEW_EVIDENCE = /^(evidence(?:\.[\w-]*\w)?\s*\+?=)(.+)$/is;

/** `set`'s assignments, with the paths in new evidence written as records cite them. */
export function withCitedAssignments(
  catalogue: Catalogue,
  assignments: readonly string[],
  options: CodeOptions,
): string[] {
  let codes: Code[] | undefined;
  return assignments.map((assignment) => {
    const [, key, value] = NEW_EVIDENCE.exec(assignment) ?? [];
    const item = key ? evidenceItem.safeParse(value).data : undefined;
    if (!item) return assignment;
    codes ??= openCode(catalogue, options);
    const { text, path, repo } = withCitedPaths(catalogue.config, codes, item);
    // An assignment has no room for an item's other fields.
    return path || repo ? assignment : assignment.replace(item.text, () => text);
  });
}
