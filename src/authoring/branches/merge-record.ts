/** The three-way merge of a record's fields, as they are typed. `schema/fields.ts` says how each one merges. */

import type { z } from "zod";
import { findField, goesWithStatus, isList } from "../../../schema/fields.ts";
import { decisionSchema, findingSchema } from "../../../schema/record.ts";
import { isMapping } from "../../../schema/values.ts";
import { mapVersions, OTHER_SIDE, type Side, type Versions, winningSide } from "../../base/text/three-way.ts";
import { isSameData } from "../../base/yaml/diff.ts";
import { valueAt } from "../../base/yaml/edit.ts";
import { mergeData, mergeItems, mergeKeys, type Settle } from "../../base/yaml/merge-data.ts";
import type { Path } from "../../base/yaml/read.ts";
import type { Fields } from "../edit/edit.ts";
import type { Code } from "../evidence/code.ts";
import { mergeEvidence } from "./merge-evidence.ts";

export interface RecordContext {
  settle: Settle;
  code: Code;
  /** The runtimes that the base stands for, where it says `all` or leaves them to be derived. */
  baseRuntimes(): string[];
}

const SCHEMAS: Record<string, z.ZodType> = { ...decisionSchema().out.shape, ...findingSchema().out.shape };

export function mergeRecord(records: Versions<Fields>, context: RecordContext): object | undefined {
  const pinned = mergeEvidence(records, context.settle, context.code);
  const others = mapVersions(records, (fields) => ({ ...fields, ...pinned }));
  return mergeFields(others, [], context);
}

/** The fields of a record, or of its entry for one runtime. */
function mergeFields(records: Versions<unknown>, parent: Path, context: RecordContext): object | undefined {
  const statusSide = settleStatus(records, parent, context.settle);
  return mergeKeys(records, (values, name) =>
    statusSide && goesWithStatus(name) ? values[statusSide] : mergeField(values, [...parent, name], context),
  );
}

/** A status and its reason are one value. If the sides disagree on it, this gives the side to take all of it from. */
function settleStatus(records: Versions<unknown>, parent: Path, settle: Settle): Side | undefined {
  const typed = (name: string): Versions<unknown> => mapVersions(records, (fields) => valueAt(fields, [name]));
  const statuses = typed("status");
  if (isSame("status", statuses.ours, statuses.theirs)) return undefined;
  const changer = winningSide(statuses, (a, b) => isSame("status", a, b));
  if (!changer) return settle([...parent, "status"], statuses);

  const other = OTHER_SIDE[changer];
  const reason = Object.keys({ ...(records[other] as object) }).find((name) => {
    const values = typed(name);
    const isNew = [values.base, values[changer]].every((value) => !isSame(name, value, values[other]));
    return isNew && goesWithStatus(name) && !isList(name);
  });
  if (!reason) return undefined;
  settle([...parent, "status"], statuses);
  return settle([...parent, reason], typed(reason));
}

function mergeField(values: Versions<unknown>, path: Path, context: RecordContext): unknown {
  const name = String(path.at(-1));
  const side = winningSide(values, (a, b) => isSame(name, a, b));
  if (side) return values[side];

  const { kind, merge } = findField(name) ?? {};
  const { ours, theirs } = mapVersions(values, (value) => clean(name, value));
  if (merge === "latest") return String(ours ?? "") > String(theirs ?? "") ? values.ours : values.theirs;
  if (kind === "byRuntime" && Object.values(values).every((value) => isMapping(value ?? {})))
    return mergeKeys(values, (entries, runtime) => mergeFields(entries, [...path, runtime], context));
  if (merge === "keys") return mergeData(values, path, context.settle);
  if (merge === "items" && kind !== "runtimes") {
    const items = mergeList(name, values);
    return items.length > 0 ? items : undefined;
  }
  if (kind === "runtimes" && [ours, theirs].every((names) => Array.isArray(names) && names.length > 0)) {
    const base = Array.isArray(clean(name, values.base)) ? values.base : context.baseRuntimes();
    const names = mergeList(name, { ...values, base });
    // An empty list would say "shared code".
    if (names.length > 0) return names;
  }
  return values[context.settle(path, values)];
}

function mergeList(name: string, values: Versions<unknown>): unknown[] {
  const lists = mapVersions(values, (value) => (Array.isArray(value) ? value : [clean(name, value) ?? []].flat()));
  const isCaseless = findField(name)?.kind === "ids";
  return mergeItems(lists, (item) => {
    const text = JSON.stringify(clean(name, [item]));
    return isCaseless ? text.toLowerCase() : text;
  });
}

/** The value as the schema reads it, or as it is typed if it is absent or not valid. */
function clean(name: string, typed: unknown): unknown {
  return typed === undefined || !Object.hasOwn(SCHEMAS, name) ? typed : (SCHEMAS[name]?.safeParse(typed).data ?? typed);
}

function isSame(name: string, a: unknown, b: unknown): boolean {
  return isSameData(clean(name, a), clean(name, b));
}
