/** Makes a meeting's changes with the plans of `set`, `split`, `verify` and `merge`, and says what else they did. */
import type { RecordedChange } from "../../../schema/meeting.ts";
import { planMerge } from "../../authoring/merge.ts";
import { planSet } from "../../authoring/set.ts";
import { planSplit } from "../../authoring/split.ts";
import { UsageError } from "../../base/text/errors.ts";
import { compareVersions } from "../../catalogue/history/changes.ts";
import { describeChange } from "../../catalogue/history/describe.ts";
import { versionOf } from "../../catalogue/history/versions.ts";
import { type Catalogue, type Finding, findRecord } from "../../catalogue/model/model.ts";
import {
  type EffectiveFields,
  effectiveFields,
  isFixed,
  isOpen,
  isOpenAnywhere,
  openStatuses,
} from "../../catalogue/model/status.ts";
import { withChanges } from "../../catalogue/write/write.ts";
import { planVerify } from "../../code/drift/verify.ts";
import { isSameValue, showValue } from "../choice.ts";
import type { ApplyContext, Target } from "./context.ts";
import { editSetting } from "./normalize.ts";

/** Stages one action, or some fields together, and returns them as the minutes keep them. */
export function stageChanges(
  context: ApplyContext,
  target: Target,
  changes: RecordedChange[],
  note?: string,
): RecordedChange[] {
  const { id, runtime = "" } = target;
  const [change] = changes;
  const before = context.now;
  const loaded = { catalogue: before, diagnostics: [] };

  if (change?.field === "split") {
    const { files, id: created } = planSplit(loaded, { id, title: String(change.to), runtime, day: context.date });
    context.stage(files);
    return [{ ...change, created }];
  }
  if (change?.field === "verify") {
    context.stage(planVerify(loaded, { ids: [id], note, today: context.date, repos: context.repo }).files);
    return [change];
  }
  if (change?.field === "merge") {
    const into = String(change.to);
    const { files } = planMerge(loaded, { ids: [id], into });
    refuseReopening(into, before, withChanges(before, files).catalogue);
    context.stage(files);
    return [{ ...change, effects: describeMergeEffects(into, before, context.now) }];
  }

  const resolution = note && lacksReason(before, target, changes) ? [editSetting("resolution", note)] : [];
  const edits = [...changes.map(({ field, to }) => editSetting(field, to)), ...resolution];
  context.stage(planSet(loaded, [id], edits, target.runtime).files);
  return changes.map((each) =>
    each.field === "status" && resolution.length > 0 ? { ...each, effects: ["the note is its resolution"] } : each,
  );
}

/** A merge names no status that it saw, so it can't tell a regression from a fix that someone recorded since. */
function refuseReopening(id: string, before: Catalogue, after: Catalogue): void {
  const [old, merged] = [findRecord(before, id), findRecord(after, id)];
  if (old?.type !== "finding" || merged?.type !== "finding") return;
  const { config } = before;
  const isOpenOn = (finding: Finding, name: string): boolean => isOpen(config, effectiveFields(finding, name).status);
  const reopened = Object.keys(old.byRuntime).filter((name) => !isOpenOn(old, name) && isOpenOn(merged, name));
  const isReopenedWhole = !isOpenAnywhere(config, old) && isOpenAnywhere(config, merged);
  if (!isReopenedWhole && reopened.length === 0) return;
  const where = isReopenedWhole ? "" : ` on ${reopened.join(", ")}`;
  throw new UsageError(
    `${old.id} is closed${where}, and this would reopen it. If you mean that, run \`findings merge\`.`,
  );
}

/** Whether the finding would leave its first status with nothing to say why. */
function lacksReason(catalogue: Catalogue, { id, runtime }: Target, changes: RecordedChange[]): boolean {
  const finding = findRecord(catalogue, id);
  const chosen = Object.fromEntries(changes.map(({ field, to }) => [field, to]));
  if (finding?.type !== "finding" || !chosen.status || chosen.status === openStatuses(catalogue.config)[0])
    return false;
  // The whole finding's reasons are those of its own status, and don't explain another on a runtime.
  const whole: Partial<Finding> = !runtime || finding.status === chosen.status ? finding : {};
  const { resolution, fixedIn, provenBy, duplicateOf } = { ...whole, ...finding.byRuntime[runtime ?? ""], ...chosen };
  const reasons = isFixed(catalogue.config, String(chosen.status)) ? [fixedIn, provenBy] : [duplicateOf];
  return [resolution, ...reasons].every((reason) => isSameValue(reason, null));
}

/** Where a change has less effect than its words suggest. */
export function listCaveats(context: ApplyContext, target: Target, change: RecordedChange): string[] {
  return [...listUnaffectedRuntimes(context, target, change), ...warnOfStaleResolution(context, target, change)];
}

/** The reason for an earlier status, which the meeting didn't replace and which now stands beside the new one. */
function warnOfStaleResolution(
  { before, now }: ApplyContext,
  { id, runtime }: Target,
  { field, to }: RecordedChange,
): string[] {
  if (field !== "status" || isOpen(now.config, String(to))) return [];
  const [old, current] = [findRecord(before, id), findRecord(now, id)].map((record) =>
    record?.type === "finding" ? effectiveFields(record, runtime).resolution : undefined,
  );
  return old && old === current ? [`its resolution still says "${old}"`] : [];
}

function listUnaffectedRuntimes(
  { now, date }: ApplyContext,
  { id, runtime }: Target,
  { field, to }: RecordedChange,
): string[] {
  const finding = findRecord(now, id);
  if (field === "deferUntil" && to && String(to) <= date) return ["that day is past, so it stays in the queues"];
  if (finding?.type !== "finding" || field === "resolution") return [];
  return (runtime ? [runtime] : Object.keys(finding.byRuntime)).flatMap((name) => {
    const inForce = effectiveFields(finding, name);
    const value = inForce[field as keyof EffectiveFields];
    return field in inForce && !isSameValue(value, to) ? `still ${showValue(value)} on ${name}` : [];
  });
}

function describeMergeEffects(id: string, before: Catalogue, after: Catalogue): string[] | undefined {
  const [old, current] = [findRecord(before, id), findRecord(after, id)];
  const changes = compareVersions(old && versionOf(old), current && versionOf(current));
  return changes.length > 0 ? changes.map((change) => `${current?.id} ${describeChange(change)}`) : undefined;
}
