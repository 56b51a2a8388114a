/** The findings in memory, as a meeting's choices leave them. */
import { carriedBy, isList, isPerRuntime, RUNTIME_FIELDS } from "../../../schema/fields.ts";
import type { Value } from "../../../schema/meeting.ts";
import { closedAsDuplicate, isShared, listedRuntimes, mergeFields } from "../../authoring/merge/merge-fields.ts";
import type { Decision, Finding, Vocabulary } from "../../catalogue/model/model.ts";
import { stateOn } from "../../catalogue/model/on-runtime.ts";
import { runtimesToList } from "../../catalogue/model/runtimes.ts";
import { effectiveFields, isOpen, isOpenAnywhere } from "../../catalogue/model/status.ts";
import { isAbsent, withoutAbsent } from "./choice.ts";

/** What a meeting can choose of a finding. */
export const MEETING_FIELDS = [
  ...RUNTIME_FIELDS,
  ...(["severity", "verification", "owner", "reviewed", "deferUntil", "related", "causedBy", "duplicateOf"] as const),
];
/** The fields of a finding that the meeting's page has. */
export const KNOWN_FIELDS = [
  ...(["id", "title", "aliases", "runtimes", "runtimesDerived", "inSharedCode", "byRuntime"] as const),
  ...MEETING_FIELDS,
];

export interface MeetingFinding extends Pick<Finding, "type" | (typeof KNOWN_FIELDS)[number]> {
  /** Some of its cited lines have changed, so it can't be verified without their new place. */
  isDrifted?: boolean;
  citesNoCode?: boolean;
}

/** A script's outcome may also name a decision. */
export type MeetingRecord = MeetingFinding | Decision;
export type FindRecord = (id: string) => MeetingRecord | undefined;
export type Values = Record<string, Value>;

export type Operation = { id: string } & (
  | { kind: "set"; runtime?: string; values: Values }
  | { kind: "split"; runtime: string; title: string }
  | { kind: "merge"; into: string }
  | { kind: "verify"; note?: string }
);

/** Stands for the id of a finding that is split off, since only `apply` can give it one. */
export const splitName = (id: string, runtime?: string): string => `${id} on ${runtime}`;

/** A page's data leaves out the empty fields, to stay small. */
export function withEmptyFields(compact: Partial<MeetingFinding>): MeetingFinding {
  const lists = Object.fromEntries(KNOWN_FIELDS.filter(isList).map((field) => [field, []]));
  return { type: "finding", byRuntime: {}, ...lists, ...compact } as MeetingFinding;
}

export function readField(words: Vocabulary, record: MeetingRecord, runtime: string | undefined, field: string): Value {
  const isOnRuntime = record.type === "finding" && runtime !== undefined && isPerRuntime(field);
  const fields = isOnRuntime ? (stateOn(words, record, runtime)?.fields ?? effectiveFields(record, runtime)) : record;
  const holder = field.startsWith("extra.") ? (fields as Decision).extra : fields;
  const value = (holder as Values | undefined)?.[field.replace(/^extra\./, "")] ?? null;
  return isAbsent(value) ? null : value;
}

export function isStillOpen(words: Vocabulary, finding: MeetingFinding, runtime?: string): boolean {
  if (runtime === undefined) return isOpenAnywhere(words.config, finding);
  return isOpen(words.config, String(readField(words, finding, runtime, "status")));
}

/** The records that the operation changes or makes. */
export function perform(words: Vocabulary, find: FindRecord, operation: Operation): MeetingRecord[] {
  const finding = find(operation.id) as MeetingFinding;
  if (operation.kind === "merge") return merge(words, find(operation.into) as MeetingFinding, finding, find);
  if (operation.kind === "split") return split(words, finding, operation.runtime, operation.title);
  return operation.kind === "set" ? [withValues(finding, operation.values, operation.runtime)] : [];
}

function merge(words: Vocabulary, survivor: MeetingFinding, other: MeetingFinding, find: FindRecord): MeetingFinding[] {
  const both = [survivor, other];
  const merged = mergeFields(words, survivor, [other], find);
  // Runtimes that both have from their evidence go on following from it.
  const runtimesDerived = survivor.runtimesDerived && other.runtimesDerived;
  const runtimes = runtimesDerived ? listedRuntimes(both) : merged.runtimes;
  const inSharedCode = merged.runtimes.length === 0 || (runtimesDerived && both.some(isShared));
  const citesNoCode = survivor.citesNoCode && other.citesNoCode;
  return [
    { ...survivor, ...merged, runtimes, runtimesDerived, inSharedCode, citesNoCode },
    { ...other, ...closedAsDuplicate(words.config, other, survivor) },
  ];
}

function split(words: Vocabulary, finding: MeetingFinding, runtime: string, title: string): MeetingFinding[] {
  const { [runtime]: _, ...byRuntime } = finding.byRuntime;
  const runtimes = runtimesToList(finding, words.runtimes).filter((name) => name !== runtime);
  const { isDrifted, citesNoCode } = finding;
  const there: Record<string, unknown> = { ...finding, ...effectiveFields(finding, runtime) };
  const carried = Object.fromEntries(carriedBy("split").map((field) => [field, there[field]]));
  const own = { id: splitName(finding.id, runtime), title, runtimes: [runtime], isDrifted, citesNoCode };
  const rest = { ...finding, runtimes, byRuntime, runtimesDerived: false, inSharedCode: false };
  return [rest, withEmptyFields({ ...withoutAbsent(carried), ...own })];
}

function withValues(finding: MeetingFinding, values: Values, runtime?: string): MeetingFinding {
  if (!runtime) return withEmptyFields(withoutAbsent({ ...finding, ...values }));
  const { [runtime]: own, ...others } = finding.byRuntime;
  const kept = Object.entries(own ?? {}).filter(([field]) => !(field in values));
  const overrides = { ...Object.fromEntries(kept), ...withoutAbsent(values) };
  if (Object.keys(overrides).length === 0) return { ...finding, byRuntime: others };
  // Derived runtimes include each that has an entry of its own.
  const runtimes = finding.runtimesDerived ? [...new Set([finding.runtimes, runtime].flat())] : finding.runtimes;
  return { ...finding, runtimes, byRuntime: { ...others, [runtime]: overrides } };
}
