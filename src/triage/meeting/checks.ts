/** Why a change can't be made. Each check throws if so. */
import { UsageError } from "../../base/text/errors.ts";
import type { Vocabulary } from "../../catalogue/model/model.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import { effectiveFields, isFixed, openStatuses } from "../../catalogue/model/status.ts";
import { isAbsent, isSameValue, needsSplit } from "./choice.ts";
import { unknownId } from "./context.ts";
import { type FindRecord, isStillOpen, type MeetingFinding } from "./draft.ts";

export function checkScope(words: Vocabulary, finding: MeetingFinding, runtime: string, field: string): void {
  const names = runtimeNames(finding, words.runtimes);
  if (field === "split" && (names.length < 2 || !names.includes(runtime)))
    throw new UsageError(`${runtime} can't be split off, unless ${finding.id} lists it and keeps another runtime.`);
  const hasOthers =
    names.length === 0 || [...names, ...Object.keys(finding.byRuntime)].some((name) => name !== runtime);
  if (needsSplit(field) && hasOthers)
    throw new UsageError(`That is the same on every runtime of a finding, so ${runtime} must be split off first.`);
}

/** A merge names no status that it saw, so it can't tell a regression from a fix that someone recorded since. */
export function checkReopening(words: Vocabulary, old: MeetingFinding, merged: MeetingFinding): void {
  const isReopened = (name?: string): boolean => !isStillOpen(words, old, name) && isStillOpen(words, merged, name);
  const reopened = Object.keys(old.byRuntime).filter(isReopened);
  if (!isReopened() && reopened.length === 0) return;
  const closed = `${old.id} is closed${isReopened() ? "" : ` on ${reopened.join(", ")}`}`;
  throw new UsageError(`${closed}, and this would reopen it. If you mean that, run \`findings merge\`.`);
}

/** A step may leave no status without a reason, and no circle of causes, where there was none. */
export function checkResult(words: Vocabulary, old: MeetingFinding, finding: MeetingFinding, find: FindRecord): void {
  for (const runtime of [undefined, ...Object.keys(finding.byRuntime)]) {
    const { status } = effectiveFields(finding, runtime);
    const lackedBefore = status === effectiveFields(old, runtime).status && lacksReason(words, old, runtime);
    if (lacksReason(words, finding, runtime) && !lackedBefore)
      throw new UsageError(`Why is it ${status}? Give a resolution.`);
  }

  const causes = new Set(isSameValue(old.causedBy, finding.causedBy) ? [] : finding.causedBy);
  for (const id of causes) {
    const cause = find(id);
    if (!cause && finding.causedBy.includes(id)) throw unknownId(id);
    if (cause?.id === finding.id) throw new UsageError(`${finding.id} would be a cause of itself. Which comes first?`);
    if (cause?.type === "finding") for (const next of cause.causedBy) causes.add(next);
  }
}

/** The whole finding's reasons are those of its own status, and don't explain another on a runtime. */
function lacksReason({ config, runtimes }: Vocabulary, finding: MeetingFinding, runtime?: string): boolean {
  const own = runtime === undefined ? finding : finding.byRuntime[runtime];
  const status = own?.status;
  if (!status || status === openStatuses(config)[0]) return false;
  const { resolution, fixedIn, provenBy } = status === finding.status ? effectiveFields(finding, runtime) : own;
  if (!isFixed(config, status)) return [resolution, finding.duplicateOf].every(isAbsent);
  const names = runtime ? [] : [...runtimeNames(finding, runtimes), ...Object.keys(finding.byRuntime)];
  const isFixedOnEach =
    names.length > 0 && names.every((name) => isFixed(config, finding.byRuntime[name]?.status ?? ""));
  return !isFixedOnEach && [resolution, fixedIn, provenBy].every(isAbsent);
}
