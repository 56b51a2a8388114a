/** The findings in memory, as a meeting's choices leave them. Also runs in the browser. */
import { carriedBy, isList, isPerRuntime, RUNTIME_FIELDS, type RuntimeField } from "../../../schema/fields.ts";
import type { Value } from "../../../schema/meeting.ts";
import { closedAsDuplicate, isShared, listedRuntimes, mergeFields } from "../../authoring/merge/merge-fields.ts";
import type { Decision, Finding, Vocabulary } from "../../catalogue/model/model.ts";
import { stateOn } from "../../catalogue/model/on-runtime.ts";
import { runtimesToList } from "../../catalogue/model/runtimes.ts";
import { effectiveFields } from "../../catalogue/model/status.ts";
import { isSameValue } from "./choice.ts";

/** What the meeting's page knows of a finding, besides who and where it is. */
export const MEETING_FIELDS = [
  ...RUNTIME_FIELDS,
  ...(["severity", "verification", "owner", "reviewed", "deferUntil", "related", "causedBy", "duplicateOf"] as const),
];
export const IDENTITY = [
  "type",
  "id",
  "title",
  "aliases",
  "runtimes",
  "runtimesDerived",
  "inSharedCode",
  "byRuntime",
] as const;

export interface MeetingFinding extends Pick<Finding, (typeof MEETING_FIELDS | typeof IDENTITY)[number]> {
  /** Some of its cited lines have changed, so it can't be verified without their new place. */
  isDrifted?: boolean;
  citesNoCode?: boolean;
}

/** A script's outcome may also name a decision. */
export type MeetingRecord = MeetingFinding | Decision;
export type FindRecord = (id: string) => MeetingRecord | undefined;
export type Values = Record<string, Value>;

/** A `split` calls its new finding `as`, in the operations that follow, since only `apply` can give it an id. */
export type Operation = { id: string } & (
  | { kind: "set"; runtime?: string; values: Values }
  | { kind: "split"; runtime: string; title: string; as: string }
  | { kind: "merge"; into: string }
  | { kind: "verify"; note?: string }
);

export const splitName = (id: string, runtime?: string): string => `${id} on ${runtime}`;

export function readField(words: Vocabulary, record: MeetingRecord, runtime: string | undefined, field: string): Value {
  const isOnRuntime = record.type === "finding" && runtime !== undefined && isPerRuntime(field);
  const fields = isOnRuntime ? (stateOn(words, record, runtime)?.fields ?? effectiveFields(record, runtime)) : record;
  const holder = field.startsWith("extra.") ? (fields as Decision).extra : fields;
  const value = (holder as Values | undefined)?.[field.replace(/^extra\./, "")] ?? null;
  return isSameValue(value, null) ? null : value;
}

/** The records that the operation changes or makes. */
export function perform(words: Vocabulary, find: FindRecord, operation: Operation): MeetingRecord[] {
  const record = find(operation.id) as MeetingFinding;
  if (operation.kind === "verify") return [];
  if (operation.kind === "set") return [withValues(record, operation.runtime, operation.values)];
  if (operation.kind === "merge") {
    const survivor = find(operation.into) as MeetingFinding;
    const merged = mergeFields(words, survivor, [record], find);
    const both = [survivor, record];
    // Runtimes that both have from their evidence go on following from it.
    const placed = both.every(({ runtimesDerived }) => runtimesDerived)
      ? { runtimes: listedRuntimes(both), inSharedCode: merged.runtimes.length === 0 || both.some(isShared) }
      : { runtimesDerived: false, inSharedCode: merged.runtimes.length === 0 };
    return [
      { ...survivor, ...merged, ...placed, citesNoCode: survivor.citesNoCode && record.citesNoCode },
      { ...record, ...closedAsDuplicate(words.config, record, survivor) },
    ];
  }

  const { runtime, title, as } = operation;
  const { [runtime]: _, ...byRuntime } = record.byRuntime;
  const placed = { runtimesDerived: false, inSharedCode: false };
  const others = runtimesToList(record, words.runtimes).filter((name) => name !== runtime);
  const left = MEETING_FIELDS.filter((field) => !carriedBy("split").some((carried) => carried === field));
  const created = { ...record, ...effectiveFields(record, runtime), ...placed, id: as, title, aliases: [] };
  return [
    { ...record, ...placed, runtimes: others, byRuntime },
    withValues(
      { ...created, runtimes: [runtime], byRuntime: {} },
      undefined,
      Object.fromEntries(left.map((field) => [field, null])),
    ),
  ];
}

function withValues(record: MeetingFinding, runtime: string | undefined, values: Values): MeetingFinding {
  const stored = Object.entries(values).map(([field, value]) => {
    const present = isSameValue(value, null) ? undefined : value;
    return [field, isList(field) && !runtime ? (present ?? []) : present] as const;
  });
  if (!runtime) return { ...record, ...Object.fromEntries(stored) };
  const { [runtime]: own, ...others } = record.byRuntime;
  const entries = Object.entries({ ...own, ...Object.fromEntries(stored) }).filter(([, value]) => value !== undefined);
  const overrides: Partial<Pick<Finding, RuntimeField>> = Object.fromEntries(entries);
  if (entries.length === 0) return { ...record, byRuntime: others };
  // Derived runtimes include each that has an entry of its own.
  const runtimes = record.runtimesDerived ? [...new Set([record.runtimes, runtime].flat())] : record.runtimes;
  return { ...record, runtimes, byRuntime: { ...others, [runtime]: overrides } };
}
