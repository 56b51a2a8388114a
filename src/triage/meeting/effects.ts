/** What the minutes add to a change: what else it did, and where it does less than its words say. */
import { isPerRuntime } from "../../../schema/fields.ts";
import { describeChosen, describeSubject, isSameValue, showValue } from "./choice.ts";
import type { ChangeResult, Progress } from "./context.ts";
import { MEETING_FIELDS, type MeetingFinding, readField } from "./draft.ts";

export function addEffects({ change }: ChangeResult, effects: string[]): void {
  if (effects.length > 0) change.effects = [...(change.effects ?? []), ...effects];
}

/** How a merge changes its survivor. */
export function listGains(progress: Progress, old: MeetingFinding, merged: MeetingFinding): ChangeResult["gains"] {
  return [undefined, ...Object.keys({ ...old.byRuntime, ...merged.byRuntime })].flatMap((runtime) => {
    const stated = runtime && Object.keys({ ...old.byRuntime[runtime], ...merged.byRuntime[runtime] });
    return (stated || ["runtimes", ...MEETING_FIELDS]).flatMap((field) => {
      const [from, to] = [old, merged].map((each) => readField(progress, each, runtime, field));
      return isSameValue(from, to) ? [] : { target: { id: old.id, runtime }, change: { field, from, to } };
    });
  });
}

/** Once all steps are made: the gains that have lasted, and the runtimes on which a change doesn't hold. */
export function describeEffects(progress: Progress, { change, target, gains }: ChangeResult): string[] {
  const { field, to } = change;
  if (field === "deferUntil" && to && String(to) <= progress.date)
    return ["that day is past, so it stays in the queues"];
  if (gains)
    return gains.flatMap(({ target: survivor, change: gain }) => {
      const value = [readField(progress, progress.now(survivor.id) as MeetingFinding, survivor.runtime, gain.field)];
      const hasLasted = [gain.to ?? null].flat().every((item) => value.flat().includes(item));
      return hasLasted ? `${describeSubject(survivor)} ${describeChosen(gain)}` : [];
    });

  const record = progress.now(target.id);
  if (record?.type !== "finding" || !isPerRuntime(field) || (field === "resolution" && !target.runtime)) return [];
  return (target.runtime ? [target.runtime] : Object.keys(record.byRuntime)).flatMap((name) => {
    const value = readField(progress, record, name, field);
    return isSameValue(value, to) ? [] : `still ${showValue(value)} on ${name}`;
  });
}
