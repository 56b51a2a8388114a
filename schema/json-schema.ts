import { z } from "zod";
import { type Config, configSchema } from "./config.ts";
import { EVIDENCE_KINDS } from "./evidence.ts";
import { meetingSchema } from "./meeting.ts";
import { decisionSchema, findingSchema } from "./record.ts";

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** Zod describes the clean form alone. An editor must accept the short forms as well. */
function allowShortForms(schema: JsonSchema): JsonSchema {
  const { description, default: _, ...clean } = schema;
  const item = clean.items as JsonSchema | undefined;
  if (clean.properties?.kind && clean.properties.text) {
    const short = EVIDENCE_KINDS.map((kind): JsonSchema => ({ type: "object", required: [kind] }));
    return { anyOf: [{ type: "string" }, clean, ...short] };
  }
  if (item?.properties?.name) {
    const byName = { ...item, required: [] };
    return {
      description,
      anyOf: [
        { type: "array", items: { anyOf: [{ type: "string" }, item] } },
        { type: "object", additionalProperties: { anyOf: [{ type: "string" }, { type: "null" }, byName] } },
      ],
    };
  }
  return item ? { description, anyOf: [clean, item] } : schema;
}

function widen(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(widen);
  if (typeof value !== "object" || value === null) return value;
  const schema = Object.fromEntries(Object.entries(value).map(([key, each]) => [key, widen(each)]));
  return schema.type === "array" || schema.type === "object" ? allowShortForms(schema as JsonSchema) : schema;
}

/** The schema of the clean form, whose descriptions also feed the reference tables in the docs. */
export function describe(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, { io: "input", target: "draft-7" });
}

/** A JSON Schema for any record's frontmatter. With `config`, it lists that catalogue's own vocabularies. */
export function recordJsonSchema(config?: Config): JsonSchema {
  const loose = (schema: z.ZodType): JsonSchema => widen({ ...describe(schema), $schema: undefined }) as JsonSchema;
  const ifType = (types: string[], then: JsonSchema, otherwise: JsonSchema): JsonSchema => ({
    if: { properties: { type: { enum: types } }, required: ["type"] },
    then,
    else: otherwise,
  });
  const others = ifType(["decision"], loose(decisionSchema(config)), loose(meetingSchema));
  const finding = findingSchema(config);
  return {
    $schema: describe(finding).$schema,
    title: "A finding, a decision or a meeting's minutes",
    ...ifType(["decision", "meeting"], others, loose(finding)),
  };
}

/** The files that `npm run generate` keeps in schema/. */
export function jsonSchemas(): Record<string, JsonSchema> {
  const titled = (title: string, schema: z.ZodType): JsonSchema => ({
    title,
    ...(widen(describe(schema)) as JsonSchema),
  });
  return {
    "catalogue.schema.json": titled("catalogue.yaml", configSchema),
    "finding.schema.json": titled("A finding", findingSchema()),
    "decision.schema.json": titled("A decision", decisionSchema()),
    "meeting.schema.json": titled("A meeting's minutes", meetingSchema),
  };
}
