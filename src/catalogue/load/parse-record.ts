import type { z } from "zod";
import type { Config } from "../../../schema/config.ts";
import { decisionSchema, findingSchema, type RecordFields } from "../../../schema/record.ts";
import { ID_PATTERN, isMapping } from "../../../schema/values.ts";
import { fold } from "../../../schema/wording.ts";
import { type Diagnostic, diagnose, type Span } from "../../base/text/diagnostic.ts";
import { LIMITS, refuseDeepNesting, refuseNestingAt } from "../../base/text/limits.ts";
import { readBody } from "../../base/text/markdown.ts";
import { readYaml } from "../../base/yaml/read.ts";
import type { CatalogueFile, Meeting, ParsedRecord } from "../model/model.ts";
import { splitFrontmatter } from "./frontmatter.ts";
import { explainIssues } from "./issues.ts";
import { findMentions } from "./mentions.ts";
import { parseMeeting } from "./parse-meeting.ts";
import { locator } from "./place.ts";

export interface RecordReading {
  /** Absent when the file is too broken to have an id. */
  record?: ParsedRecord;
  /** In place of a record, for a file with `type: meeting`. */
  meeting?: Meeting;
  diagnostics: Diagnostic[];
}

export type RecordParser = (source: CatalogueFile) => RecordReading;

/** A parser for one catalogue's records. With no `config`, it takes any word in a vocabulary's place. */
export function recordParser(config?: Config): RecordParser {
  const schemas = { finding: findingSchema(config), decision: decisionSchema(config) };

  return (source) => {
    const refuse = (rule: string, span: Span, message: string): RecordReading => ({
      diagnostics: [diagnose(source, span, "error", rule, message)],
    });
    const tooDeep = refuseDeepNesting(source);
    if (tooDeep.length > 0) return { diagnostics: tooDeep };
    const frontmatter = splitFrontmatter(source.text);
    if ("problem" in frontmatter) return refuse("frontmatter", frontmatter.span, frontmatter.problem);

    const { from, to } = frontmatter.yaml;
    const reading = readYaml(source.text.slice(from, to));
    if ("problems" in reading) {
      return {
        diagnostics: reading.problems.map(({ span, message }) =>
          diagnose(source, { from: from + span.from, to: from + span.to }, "error", "yaml", message),
        ),
      };
    }
    const data = reading.data ?? {};
    if (!isMapping(data))
      return refuse("schema", { from, to }, "Frontmatter holds fields, one a line, such as `id: QU-07`.");

    if (fold(String(data.type)) === "meeting") return parseMeeting(source, frontmatter, data);
    const type = fold(String(data.type)) === "decision" ? "decision" : "finding";
    const result = schemas[type].safeParse(data, { reportInput: true });
    const problems = explainIssues(result.error?.issues ?? []).slice(0, LIMITS.problems);
    const locate = locator({ source, frontmatter });
    const diagnostics = problems.map(({ path, part, message }) =>
      diagnose(source, locate({ field: path, part }), "error", "schema", message),
    );
    const fields = { ...(result.data ?? validParts(schemas[type].out.shape, data)), type } as RecordFields;
    if (!ID_PATTERN.test(fields.id)) return { diagnostics };

    const body = source.text.slice(frontmatter.bodyFrom);
    const parts = readBody(body);
    if (parts.tooDeepAt !== undefined)
      return { diagnostics: [...diagnostics, ...refuseNestingAt(source, frontmatter.bodyFrom + parts.tooDeepAt)] };
    const invalid = result.error?.issues.map(({ path }) => String(path[0])) ?? [];
    const mentions = findMentions({ source, fields }, parts);
    return { record: { source, frontmatter, fields, body, mentions, invalid }, diagnostics };
  };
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
