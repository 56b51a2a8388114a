import type { z } from "zod";
import type { Source } from "../../base/text/diagnostic.ts";
import { problemAt, refusal } from "../pipeline/draft.ts";
import { refuseDeepJson } from "../pipeline/limits.ts";

/** `format` completes the sentence "This is not …". */
export function parseJson<Schema extends z.ZodType>(
  { file, text }: Source,
  schema: Schema,
  format: string,
): z.output<Schema> {
  refuseDeepJson({ file, text });
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = Number(/position (\d+)/.exec(message)?.[1] ?? text.length);
    const line = text.slice(0, position).split("\n").length;
    throw refusal(problemAt({ file, line }, `This is not valid JSON, and may be cut short: ${message}.`));
  }
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const { path = [], message } = result.error.issues[0] ?? {};
  throw refusal(problemAt({ file, line: 1 }, `This is not ${format}. At ${path.join(".") || "the top"}: ${message}.`));
}
