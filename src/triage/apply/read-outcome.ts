import { type Outcome, outcomeSchema } from "../../../schema/meeting.ts";
import { isMapping } from "../../../schema/values.ts";
import type { Source } from "../../base/text/diagnostic.ts";
import { UsageError } from "../../base/text/errors.ts";
import type { Path } from "../../base/yaml/read.ts";
import { explainIssues } from "../../catalogue/load/issues.ts";

export function readOutcome({ file, text }: Source): Outcome {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new UsageError(`${file} is not valid JSON, and may be cut short: ${(error as Error).message}.`);
  }
  if (!isMapping(data) || !("decisions" in data))
    throw new UsageError(`${file} is not a meeting's outcome, which has "decisions". Download one from /triage/.`);

  const result = outcomeSchema.safeParse(data, { reportInput: true });
  if (result.success) return result.data;
  const problems = explainIssues(result.error.issues).map(({ path, message }) => `At ${showPath(path)}: ${message}`);
  throw new UsageError(`Nothing was applied from ${file}. ${problems.slice(0, 5).join(" ")}`);
}

/** `decisions[0].set.status`. */
function showPath(path: Path): string {
  return path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`))
    .join("")
    .slice(1);
}
