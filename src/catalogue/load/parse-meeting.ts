import { meetingSchema } from "../../../schema/meeting.ts";
import { type Diagnostic, diagnose } from "../../base/text/diagnostic.ts";
import { LIMITS, refuseNestingAt } from "../../base/text/limits.ts";
import { readBody } from "../../base/text/markdown.ts";
import type { CatalogueFile, Meeting } from "../model/model.ts";
import type { Frontmatter } from "./frontmatter.ts";
import { explainIssues } from "./issues.ts";
import { locate } from "./place.ts";

/** Minutes tell of the past, so the ids and words in them need not exist any more. */
export function parseMeeting(
  source: CatalogueFile,
  frontmatter: Frontmatter,
  data: unknown,
): { meeting?: Meeting; diagnostics: Diagnostic[] } {
  const result = meetingSchema.safeParse(data, { reportInput: true });
  const body = source.text.slice(frontmatter.bodyFrom);
  const { tooDeepAt } = readBody(body);
  if (tooDeepAt !== undefined) return { diagnostics: refuseNestingAt(source, frontmatter.bodyFrom + tooDeepAt) };
  if (result.success) return { meeting: { ...result.data, source, frontmatter, body }, diagnostics: [] };

  const problems = explainIssues(result.error.issues).slice(0, LIMITS.problems);
  const diagnostics = problems.map(({ path, part, message }) =>
    diagnose(source, locate({ source, frontmatter }, { field: path, part }), "error", "schema", message),
  );
  return { diagnostics };
}
