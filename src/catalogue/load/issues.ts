/** Turns zod's issues into sentences that say what was found and what would be right. */
import type { z } from "zod";
import { KNOWN_KEYS_SEPARATOR } from "../../../schema/values.ts";
import { didYouMean, oneOf } from "../../../schema/wording.ts";
import type { Level } from "../../base/text/diagnostic.ts";
import type { Path } from "../../base/yaml/read.ts";

export interface FieldProblem {
  path: Path;
  part?: "key" | "value";
  message: string;
  level?: Level;
}

const SHAPES: Record<string, string> = {
  string: "text",
  array: "a list",
  object: "keys with values",
  record: "keys with values",
  boolean: "true or false",
  number: "a whole number",
  int: "a whole number",
};

/** `issues` must come from a parse with `reportInput`. */
export function explainIssues(issues: readonly z.core.$ZodIssue[]): FieldProblem[] {
  const problems = issues.flatMap(explain);
  // A misspelt key is one mistake, not also a missing key.
  const meant = problems.flatMap(({ part, message }) =>
    part === "key" ? (/mean "(\w+)"/.exec(message)?.[1] ?? []) : [],
  );
  return problems.filter(({ message }) => !meant.some((key) => message.startsWith(`"${key}" is missing`)));
}

function explain(issue: z.core.$ZodIssue): FieldProblem[] {
  const path = issue.path as Path;
  const name = path.findLast((key) => typeof key === "string");

  if (issue.code === "unrecognized_keys") {
    const known = issue.message.split(KNOWN_KEYS_SEPARATOR);
    const otherwise = known.includes("extra") ? ' Put fields of your own under "extra".' : ` Use ${oneOf(known)}.`;
    return issue.keys.map((key) => ({
      path: [...path, key],
      part: "key",
      message: `"${key}" is not a field here.${didYouMean(key, known) || otherwise}`,
    }));
  }
  if (issue.code === "invalid_key") return [{ path, part: "key", message: issue.issues[0]?.message ?? issue.message }];
  if (issue.input === undefined && issue.code !== "custom") {
    return [{ path, message: `"${name}" is missing. ${issue.code === "invalid_value" ? issue.message : "Add it."}` }];
  }
  if (issue.code !== "invalid_type") return [{ path, message: issue.message }];
  if (issue.input === null) return [{ path, message: "This is empty. Give it a value, or remove it." }];

  const wantsQuotes = issue.expected === "string" && typeof issue.input === "object";
  const advice = wantsQuotes ? " Put it in double quotes if it holds a colon or starts with a bracket." : "";
  return [
    { path, message: `${name ? `"${name}"` : "This"} takes ${SHAPES[issue.expected] ?? issue.expected}.${advice}` },
  ];
}
