/** A tool's arguments in the part of JSON Schema that every model service takes, and as clients really send them. */
import { z } from "zod";
import { isMapping } from "../../schema/values.ts";
import { UsageError } from "../base/text/errors.ts";
import type { Shape } from "../commands/define.ts";

export type PlainSchema = {
  type: string;
  description?: string;
  enum?: string[];
  items?: PlainSchema;
  properties?: Record<string, PlainSchema>;
  required?: string[];
};

export function plainSchema(shape: Shape): PlainSchema & { type: "object" } {
  const required = Object.keys(shape).filter((name) => !shape[name]?.safeParse(undefined).success);
  return { ...simplify(z.toJSONSchema(z.object(shape), { io: "input" })), type: "object", required };
}

/** Some services refuse a whole request for one pattern, union or untyped part. The call is still checked in full. */
function simplify(schema: z.core.JSONSchema.JSONSchema): PlainSchema {
  const list = schema.anyOf?.find(({ type }) => type === "array");
  const { type = "string", enum: words, items, properties = {} } = list ?? schema.anyOf?.[0] ?? schema;
  const parts = Object.entries(properties).map(([name, part]) => [name, simplify(part as typeof schema)]);
  return {
    type: String(type),
    description: schema.description || undefined,
    enum: words?.map(String),
    items: type === "array" ? simplify((items ?? {}) as typeof schema) : undefined,
    properties: parts.length > 0 ? Object.fromEntries(parts) : undefined,
  };
}

/** Text that starts like a JSON list of texts or objects, or like an object. `[RM-1] is related` does not. */
const JSON_TEXT = /^\s*(?:\[\s*(?:["{]|\]\s*$)|\{\s*(?:"|\}\s*$))/;

/** Undoes what clients do to values: blanks for what is left out, and JSON text for a list, a number or a boolean. */
export function decodeArguments(given: Record<string, unknown>, shape: Shape): Record<string, unknown> {
  const { properties = {} } = plainSchema(shape);
  const present = Object.entries(given).filter(([, value]) => value !== null && value !== "");
  return Object.fromEntries(present.map(([name, value]) => [name, decode(name, value, properties[name])]));
}

/** A part of a free-form object has no schema. */
function decode(name: string, value: unknown, schema?: PlainSchema): unknown {
  const type = schema?.type;
  if (type === "string") return ["string", "number", "boolean"].includes(typeof value) ? String(value).trim() : value;
  if (isMapping(value)) return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, decode(key, each)]));
  if (Array.isArray(value))
    return value.flatMap((item) => decode(name, item, isJsonText(item) ? undefined : schema?.items));
  if (typeof value !== "string") return value;
  if (type === "integer" && /^\d+$/.test(value)) return Number(value);
  if (type === "boolean" && /^(?:true|false)$/i.test(value)) return value.toLowerCase() === "true";
  if (!isJsonText(value)) return value;
  try {
    return decode(name, JSON.parse(value), schema);
  } catch (error) {
    if (!schema) return value;
    throw new UsageError(`${name}: This looks like JSON, and is not valid: ${(error as Error).message}.`);
  }
}

function isJsonText(value: unknown): boolean {
  return typeof value === "string" && JSON_TEXT.test(value);
}
