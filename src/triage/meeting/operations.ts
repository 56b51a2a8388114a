/** From a step to the operations that make it, with all that it brings along. Also runs in the browser. */
import { carriedBy, goesWithStatus, isList, isPerRuntime } from "../../../schema/fields.ts";
import type { Choice, RecordedChange, Value } from "../../../schema/meeting.ts";
import { mergedRuntimes } from "../../authoring/merge-fields.ts";
import type { Vocabulary } from "../../catalogue/model/model.ts";
import { isFixed, isOpen, openStatuses } from "../../catalogue/model/status.ts";
import { describeChosen, isSameValue } from "./choice.ts";
import { MEETING_FIELDS, type MeetingFinding, type Operation, readField, type Values } from "./draft.ts";

/** A change that holds, with the finding and runtime that it was made on. */
export interface MadeChange {
  change: RecordedChange;
  target: { id: string; runtime?: string };
}

export interface Planned {
  operations: Operation[];
  effects?: string[];
}

export const toValues = (changes: RecordedChange[]): Values =>
  Object.fromEntries(changes.map(({ field, to }) => [field, to ?? null]));

/** A new status takes its reason from the same choice, and never keeps the one that an earlier status had. */
export function planStatus(
  { config }: Vocabulary,
  finding: MeetingFinding,
  runtime: string | undefined,
  values: Values,
  { note }: Choice,
): Planned {
  const { id, byRuntime } = finding;
  const status = String(values.status);
  const old = (runtime === undefined ? finding : byRuntime[runtime])?.resolution;
  const isExplained = [
    values.resolution,
    values.duplicateOf,
    ...(isFixed(config, status) ? [values.fixedIn, values.provenBy] : []),
  ].some((reason) => !isSameValue(reason, null));
  const isSaidOfWhole = runtime !== undefined && finding.status === status && finding.resolution === note;
  const fromNote = note && !isExplained && !isSaidOfWhole && status !== openStatuses(config)[0] ? note : null;
  const isReopenedDuplicate = !runtime && finding.duplicateOf && isOpen(config, status);
  const implied = {
    ...values,
    resolution: values.resolution ?? fromNote,
    ...(isReopenedDuplicate && { duplicateOf: null }),
  };

  // A runtime with a status of its own may have leant on the reason that is about to go.
  const leaning = Object.entries(runtime || !old ? {} : byRuntime).filter(
    ([, own]) => own.status && own.status !== openStatuses(config)[0] && !own.resolution,
  );
  return {
    operations: [
      ...leaning.map(([name]): Operation => ({ kind: "set", id, runtime: name, values: { resolution: old ?? null } })),
      { kind: "set", id, runtime, values: implied },
    ],
    effects: [
      ...(fromNote ? ["the note is its resolution"] : []),
      ...(old && !("resolution" in values) ? [`its earlier resolution was "${old}"`] : []),
      ...(isReopenedDuplicate ? [`no longer a duplicate of ${finding.duplicateOf}`] : []),
    ],
  };
}

/** The new finding also gets what was chosen for all runtimes, where `split` alone would leave that behind. */
export function planSplitOff(id: string, runtime: string, title: string, made: MadeChange[], date: string): Planned {
  const forAll = made
    .filter(({ target }) => target.id === id && !target.runtime)
    .map(({ change }) => (change.field === "verify" ? { field: "verifiedOn", to: date } : change))
    .filter(({ field }) => !["split", "runtimes", "duplicateOf", ...carriedBy("split")].includes(field));
  const as = splitName(id, runtime);
  const carried: Operation[] = forAll.length > 0 ? [{ kind: "set", id: as, values: toValues(forAll) }] : [];
  return { operations: [{ kind: "split", id, runtime, title, as }, ...carried] };
}

export const splitName = (id: string, runtime: string): string => `${id} on ${runtime}`;

/** Two findings that are one defect share its fix, so a runtime that the meeting called fixed is so on the survivor. */
export function findFixes({ config }: Vocabulary, id: string, made: MadeChange[]): MadeChange[] {
  const onRuntimes = made.filter(
    ({ target, change }) => target.id === id && target.runtime && goesWithStatus(change.field),
  );
  const fixed = onRuntimes.filter(({ change }) => change.field === "status" && isFixed(config, String(change.to)));
  return onRuntimes.filter(({ target }) => fixed.some((fix) => fix.target.runtime === target.runtime));
}

export function planMergeAway(
  words: Vocabulary,
  duplicate: MeetingFinding,
  survivor: MeetingFinding,
  fixes: MadeChange[],
): Planned {
  const into = survivor.id;
  const carried = [...new Set(fixes.map(({ target }) => target.runtime))].map((runtime): Operation => {
    const fields = MEETING_FIELDS.filter((field) => isPerRuntime(field) && goesWithStatus(field));
    const values = Object.fromEntries(fields.map((field) => [field, readField(words, duplicate, runtime, field)]));
    return { kind: "set", id: into, runtime, values };
  });
  // The page can't tell whether the joined evidence would give the same runtimes, so what it shows is stated.
  const runtimes = survivor.runtimesDerived && !duplicate.runtimesDerived ? mergedRuntimes([survivor, duplicate]) : [];
  const stated: Operation[] = runtimes.length > 0 ? [{ kind: "set", id: into, values: { runtimes } }] : [];
  return { operations: [{ kind: "merge", id: duplicate.id, into }, ...stated, ...carried] };
}

/** A list that is chosen for a survivor keeps the items that the merge has just given it. */
export function withGainedItems({ field, to = null }: RecordedChange, seen: Value, current: Value): Value {
  if (!isList(field) || !Array.isArray(current)) return to;
  const gained = current.filter((item) => ![seen].flat().includes(item));
  return gained.length > 0 ? [...new Set([to ?? [], gained].flat())] : to;
}

/** What a survivor has from the findings that were merged into it, apart from what the meeting chose for it. */
export function describeGains(
  words: Vocabulary,
  old: MeetingFinding,
  merged: MeetingFinding,
  isChosen: (runtime: string | undefined, field: string) => boolean,
): string[] {
  const onRuntime = (runtime?: string): string[] =>
    (runtime
      ? Object.keys({ ...old.byRuntime[runtime], ...merged.byRuntime[runtime] })
      : ["runtimes", ...MEETING_FIELDS]
    ).flatMap((field) => {
      const [from, to] = [old, merged].map((each) => readField(words, each, runtime, field));
      const subject = runtime ? `${old.id} on ${runtime}` : old.id;
      return isSameValue(from, to) || isChosen(runtime, field)
        ? []
        : `${subject} ${describeChosen({ field, from, to })}`;
    });
  return [undefined, ...Object.keys({ ...old.byRuntime, ...merged.byRuntime })].flatMap(onRuntime);
}
