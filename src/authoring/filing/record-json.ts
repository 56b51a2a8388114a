/** A whole record as one object: its fields, with `area` and `body` beside them. */
import { isMapping } from "../../../schema/values.ts";
import { fold } from "../../../schema/wording.ts";
import { UsageError } from "../../base/text/errors.ts";
import type { RecordRequest } from "./new-record.ts";

const EXAMPLE = '{"area": "QU", "title": "Retry drops the deadline", "evidence": ["src/retry.ts:84-104"]}';

export function parseRecordJson(text: string): RecordRequest {
  if (!text.trim()) throw new UsageError(`The input is empty. Give one record as JSON, such as ${EXAMPLE}.`);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new UsageError(`The input is not valid JSON, and may be cut short: ${(error as Error).message}.`);
  }
  return readWholeRecord(data);
}

export function readWholeRecord(data: unknown): RecordRequest {
  if (!isMapping(data)) throw new UsageError(`Give one record as an object, such as ${EXAMPLE}.`);
  const { area, title, body, type, ...fields } = data;
  if ("id" in fields) throw new UsageError('Leave out "id", and give "area". The record gets the next free id.');
  const textOf = (name: string, value: unknown): string => {
    if (typeof value === "string") return value;
    throw new UsageError(`"${name}" ${value === undefined ? "is missing" : "takes text"}, as in ${EXAMPLE}.`);
  };
  const kind = fold(textOf("type", type ?? "finding"));
  if (kind !== "finding" && kind !== "decision")
    throw new UsageError(`"${type}" is not a type of record. Use finding or decision.`);
  return {
    area: textOf("area", area),
    title: textOf("title", title),
    body: body === undefined || body === null ? undefined : textOf("body", body),
    decision: kind === "decision",
    fields,
  };
}
