/** Why a change can't be made, and where it does less than its words say. Also runs in the browser. */
import { isPerRuntime } from "../../../schema/fields.ts";
import type { RecordedChange } from "../../../schema/meeting.ts";
import type { Vocabulary } from "../../catalogue/model/model.ts";
import { stateOn } from "../../catalogue/model/on-runtime.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import { effectiveFields, isFixed, isOpen, isOpenAnywhere, openStatuses } from "../../catalogue/model/status.ts";
import { isSameValue, needsSplit, showValue } from "./choice.ts";
import type { Refusal } from "./context.ts";
import { type FindRecord, type MeetingFinding, type MeetingRecord, readField } from "./draft.ts";

export const mistake = (reason: string): Refusal => ({ reason, isMistake: true });

/** An id that is merely unknown may have been filed since the site was built. */
export function refuseUnknown(id: string): Refusal {
  const isId = /^(?=.*\d)[a-z][a-z\d-]{1,119}$/i.test(id);
  return isId ? { reason: `The catalogue has no ${id}.`, missing: id } : mistake(`"${id}" is not an id.`);
}

export function checkRuntime(words: Vocabulary, record: MeetingRecord, runtime: string): Refusal | undefined {
  if (record.type !== "finding") return mistake("A decision has no runtimes.");
  // A guessed list may reach a runtime that it doesn't name.
  const mayReach = record.runtimesDerived || record.inSharedCode || Object.hasOwn(record.byRuntime, runtime);
  return mayReach || stateOn(words, record, runtime)
    ? undefined
    : { reason: `${record.id} doesn't affect ${runtime}.` };
}

export function checkScope(
  words: Vocabulary,
  finding: MeetingFinding,
  runtime: string,
  field: string,
): Refusal | undefined {
  const names = runtimeNames(finding, words.runtimes);
  const isOnlyRuntime =
    [...names, ...Object.keys(finding.byRuntime)].every((name) => name === runtime) && names.length > 0;
  if (field === "split" && (names.length < 2 || !names.includes(runtime)))
    return mistake(`${runtime} can't be split off, unless ${finding.id} lists it and keeps another runtime.`);
  if (!needsSplit(field) || isOnlyRuntime) return undefined;
  return mistake(`That is the same on every runtime of a finding, so ${runtime} must be split off first.`);
}

export function isOpenOn(words: Vocabulary, finding: MeetingFinding, runtime?: string): boolean {
  if (runtime === undefined) return isOpenAnywhere(words.config, finding);
  return isOpen(words.config, String(readField(words, finding, runtime, "status")));
}

/** A merge names no status that it saw, so it can't tell a regression from a fix that someone recorded since. */
export function checkReopening(words: Vocabulary, old: MeetingFinding, merged: MeetingFinding): Refusal | undefined {
  const isReopened = (name?: string): boolean => !isOpenOn(words, old, name) && isOpenOn(words, merged, name);
  const reopened = Object.keys(old.byRuntime).filter(isReopened);
  if (!isReopened() && reopened.length === 0) return undefined;
  const where = isReopened() ? "" : ` on ${reopened.join(", ")}`;
  return mistake(`${old.id} is closed${where}, and this would reopen it. If you mean that, run \`findings merge\`.`);
}

/** What a step would newly make wrong in a finding. */
export function checkResult(words: Vocabulary, find: FindRecord, old: MeetingRecord): Refusal | undefined {
  if (old.type !== "finding") return undefined;
  const finding = find(old.id) as MeetingFinding;
  for (const runtime of [undefined, ...Object.keys(finding.byRuntime)]) {
    const { status } = effectiveFields(finding, runtime);
    const wasSo = status === effectiveFields(old, runtime).status && lacksReason(words, old, runtime);
    if (lacksReason(words, finding, runtime) && !wasSo) return mistake(`Why is it ${status}? Give a resolution.`);
  }

  const causes = new Set(isSameValue(old.causedBy, finding.causedBy) ? [] : finding.causedBy);
  for (const id of causes) {
    const cause = find(id);
    if (!cause && finding.causedBy.includes(id)) return refuseUnknown(id);
    if (cause?.id === finding.id) return mistake(`${finding.id} would be a cause of itself. Which comes first?`);
    if (cause?.type === "finding") for (const next of cause.causedBy) causes.add(next);
  }
  return undefined;
}

/** The whole finding's reasons are those of its own status, and don't explain another on a runtime. */
function lacksReason({ config, runtimes }: Vocabulary, finding: MeetingFinding, runtime?: string): boolean {
  const own = runtime === undefined ? finding : finding.byRuntime[runtime];
  const status = own?.status;
  if (!status || status === openStatuses(config)[0]) return false;
  const { resolution, fixedIn, provenBy } = status === finding.status ? effectiveFields(finding, runtime) : own;
  const names = [...runtimeNames(finding, runtimes), ...Object.keys(finding.byRuntime)];
  const isFixedOnEach =
    !runtime && names.length > 0 && names.every((name) => isFixed(config, finding.byRuntime[name]?.status ?? ""));
  const others = isFixed(config, status) ? [fixedIn, provenBy, isFixedOnEach || null] : [finding.duplicateOf];
  return [resolution, ...others].every((reason) => isSameValue(reason, null));
}

/** The runtimes on which a change doesn't hold in the end. */
export function listExceptions(
  words: Vocabulary,
  record: MeetingRecord,
  runtime: string | undefined,
  { field, to }: RecordedChange,
): string[] {
  if (record.type !== "finding" || !isPerRuntime(field) || (field === "resolution" && !runtime)) return [];
  return (runtime ? [runtime] : Object.keys(record.byRuntime)).flatMap((name) => {
    const value = readField(words, record, name, field);
    return isSameValue(value, to) ? [] : `still ${showValue(value)} on ${name}`;
  });
}
