/** From a file's text to its validated frontmatter. */
import type { z } from "zod";
import type { Config } from "../../../schema/config.ts";
import { type MeetingFields, meetingSchema } from "../../../schema/meeting.ts";
import { decisionSchema, findingSchema, type RecordFields } from "../../../schema/record.ts";
import { ID_PATTERN, isMapping } from "../../../schema/values.ts";
import { fold } from "../../../schema/wording.ts";
import { type Diagnostic, diagnose, type Source, type Span } from "../../base/text/diagnostic.ts";
import { LIMITS, refusePastLimits } from "../../base/text/limits.ts";
import { readYaml } from "../../base/yaml/read.ts";
import { type Frontmatter, splitFrontmatter } from "./frontmatter.ts";
import { explainIssues } from "./issues.ts";
import { locator, shift } from "./place.ts";

export interface FieldsReading {
  /** Absent for a record that is too broken to have an id, and for minutes with any mistake. */
  head?: { frontmatter: Frontmatter; fields: RecordFields | MeetingFields; invalid: string[] };
  diagnostics: Diagnostic[];
}

/** With no `config`, it takes any word in a vocabulary's place. */
export function fieldsReader(config?: Config): (source: Source) => FieldsReading {
  const schemas = { finding: findingSchema(config), decision: decisionSchema(config), meeting: meetingSchema };

  return (source) => {
    const reading = readFrontmatter(source);
    if (Array.isArray(reading)) return { diagnostics: reading };
    const { frontmatter, data } = reading;
    const typed = fold(String(data.type));
    const type = typed === "decision" || typed === "meeting" ? typed : "finding";
    const result = schemas[type].safeParse(data, { reportInput: true });
    const issues = result.error?.issues ?? [];
    const locate = locator({ source, frontmatter });
    const diagnostics = explainIssues(issues)
      .slice(0, LIMITS.problems)
      .map(({ path, part, message }) => diagnose(source, locate({ field: path, part }), "error", "schema", message));

    const fields = { ...(result.data ?? validParts(schemas[type].out.shape, data)), type } as RecordFields;
    const isUsable = type === "meeting" ? result.success : ID_PATTERN.test(fields.id);
    const invalid = issues.map(({ path }) => String(path[0]));
    return { head: isUsable ? { frontmatter, fields, invalid } : undefined, diagnostics };
  };
}

function readFrontmatter(source: Source): { frontmatter: Frontmatter; data: Record<string, unknown> } | Diagnostic[] {
  const error = (rule: string, span: Span, message: string): Diagnostic =>
    diagnose(source, span, "error", rule, message);
  const refusals = refusePastLimits(source);
  if (refusals.length > 0) return refusals;
  const frontmatter = splitFrontmatter(source.text);
  if ("problem" in frontmatter) return [error("frontmatter", frontmatter.span, frontmatter.problem)];

  const { from, to } = frontmatter.yaml;
  const reading = readYaml(source.text.slice(from, to));
  if ("problems" in reading)
    return reading.problems.map(({ span, message }) => error("yaml", shift(span, from), message));
  const data = reading.data ?? {};
  if (isMapping(data)) return { frontmatter, data };
  return [error("schema", { from, to }, "Frontmatter holds fields, one a line, such as `id: QU-07`.")];
}

/** What is valid of each field, so that one run also reports what the rules find in an invalid record. */
function validParts(shape: Record<string, z.ZodType>, data: Record<string, unknown>): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const [key, schema] of Object.entries(shape)) {
    let value = data[key] ?? undefined;
    if (Array.isArray(value) && !schema.safeParse(value).success) {
      // Evidence is located by its index, so an invalid item leaves a placeholder.
      const placeholder = key === "evidence" ? ["note: ?"] : [];
      value = value.flatMap((item) => (schema.safeParse([item]).success ? [item] : placeholder));
    }
    // An invalid field counts as absent, and a required one then as empty.
    const whenAbsent = schema.catch("").parse(undefined);
    fields[key] = schema.catch(whenAbsent).parse(value);
  }
  return fields;
}
