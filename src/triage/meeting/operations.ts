/** From a step to the operations that make it, with all that it brings along. Also runs in the browser. */
import { carriedBy, goesWithStatus, isList, RUNTIME_FIELDS } from "../../../schema/fields.ts";
import { mergedRuntimes } from "../../authoring/merge/merge-fields.ts";
import { isFixed, isOpen, openStatuses } from "../../catalogue/model/status.ts";
import { findLeaningRuntimes } from "../../catalogue/write/drop-reason.ts";
import { isOpenOn, mistake, refuseUnknown } from "./checks.ts";
import { isSameValue } from "./choice.ts";
import type { ChangeResult, Progress, Refusal } from "./context.ts";
import { MEETING_FIELDS, type MeetingFinding, type Operation, readField, splitName, type Values } from "./draft.ts";

interface Planned {
  operations: Operation[];
  effects?: string[];
}

/** `all` are the step's changes, of which `first` tells the kind and the target. */
export function planOperations(progress: Progress, first: ChangeResult, all: ChangeResult[]): Planned | Refusal {
  const { choice, change, target } = first;
  const finding = progress.now(target.id) as MeetingFinding;
  if (change.field === "split") return planSplit(progress, finding, target.runtime ?? "", String(change.to));
  if (change.field === "merge") return planMerge(progress, finding, String(change.to));
  if (change.field === "verify") {
    if (finding.isDrifted) return mistake("Its cited lines have changed. Give their new place with `findings verify`.");
    if (!isOpenOn(progress, finding)) return mistake("The meeting closes it, so it can't be verified as still there.");
    return { operations: [{ kind: "verify", id: finding.id, note: choice.note }] };
  }

  const values: Values = {};
  for (const {
    change: { field, to = null },
    found,
  } of all) {
    // A list that is chosen for a survivor keeps the items that the merge has just given it.
    const current = isList(field) && !choice.runtime ? readField(progress, finding, undefined, field) : null;
    const gained = Array.isArray(current) ? current.filter((item) => ![found].flat().includes(item)) : [];
    values[field] = gained.length > 0 ? [...new Set([to ?? [], gained].flat())] : to;
  }
  const isNewStatus = "status" in values && values.status !== readField(progress, finding, target.runtime, "status");
  if (isNewStatus && finding.type === "finding")
    return planStatus(progress, finding, target.runtime, values, choice.note);
  return { operations: [{ kind: "set", ...target, values }] };
}

/** A new status takes its reason from the same choice, and never keeps the one that an earlier status had. */
function planStatus(
  { config }: Progress,
  finding: MeetingFinding,
  runtime: string | undefined,
  chosen: Values,
  note?: string,
): Planned {
  const { id, byRuntime, duplicateOf } = finding;
  const status = String(chosen.status);
  const [initial] = openStatuses(config);
  const reasons = [
    chosen.resolution,
    chosen.duplicateOf,
    ...(isFixed(config, status) ? [chosen.fixedIn, chosen.provenBy] : []),
  ];
  const isSaidOfWhole = runtime !== undefined && finding.status === status && finding.resolution === note;
  const needsNote = status !== initial && !isSaidOfWhole && reasons.every((reason) => isSameValue(reason, null));
  const values: Values = { ...chosen, resolution: (needsNote && note) || (chosen.resolution ?? null) };
  const effects = needsNote && note ? ["the note is its resolution"] : [];

  const old = (runtime === undefined ? finding : byRuntime[runtime])?.resolution;
  if (old && !("resolution" in chosen)) effects.push(`its earlier resolution was "${old}"`);
  if (duplicateOf && !runtime && isOpen(config, status)) {
    values.duplicateOf = null;
    effects.push(`no longer a duplicate of ${duplicateOf}`);
  }
  // A runtime with a status of its own may have relied on the reason that is about to go.
  const leaning = runtime ? [] : findLeaningRuntimes({ config }, finding);
  const kept = leaning.map(
    (name): Operation => ({ kind: "set", id, runtime: name, values: { resolution: old ?? null } }),
  );
  return { operations: [...kept, { kind: "set", id, runtime, values }], effects };
}

/** The new finding also gets what was chosen for all runtimes, where `split` alone would leave that behind. */
function planSplit(
  { made, date }: Progress,
  { id, duplicateOf }: MeetingFinding,
  runtime: string,
  title: string,
): Planned | Refusal {
  if (duplicateOf) return mistake(`${id} is a duplicate. Split ${duplicateOf}, which tracks it.`);
  const forAll = made
    .filter(({ target }) => target.id === id && !target.runtime)
    .map(({ change: { field, to = null } }) =>
      field === "verify" ? (["verifiedOn", date] as const) : ([field, to] as const),
    )
    .filter(([field]) => !["runtimes", "duplicateOf", ...carriedBy("split")].includes(field));
  const as = splitName(id, runtime);
  const carried: Operation[] = forAll.length > 0 ? [{ kind: "set", id: as, values: Object.fromEntries(forAll) }] : [];
  return { operations: [{ kind: "split", id, runtime, title, as }, ...carried] };
}

function planMerge(progress: Progress, duplicate: MeetingFinding, typed: string): Planned | Refusal {
  const { config, made } = progress;
  const { id, status } = duplicate;
  const survivor = progress.now(typed);
  if (!survivor) return refuseUnknown(typed);
  const into = survivor.id;
  if (survivor.type !== "finding") return mistake(`${into} is a decision.`);
  if (survivor.duplicateOf) return mistake(`${into} is itself a duplicate. Merge into ${survivor.duplicateOf}.`);
  const hasNewStatus = made.some(
    ({ change, target }) => change.field === "status" && target.id === id && !target.runtime,
  );
  if (hasNewStatus && (isOpen(config, status) || isFixed(config, status)))
    return mistake(`A duplicate can't be ${status}. Choose that for ${into}.`);

  const operations: Operation[] = [{ kind: "merge", id, into }];
  // The page can't tell whether the joined evidence would give the same runtimes, so what it shows is stated.
  const runtimes = survivor.runtimesDerived && !duplicate.runtimesDerived ? mergedRuntimes([survivor, duplicate]) : [];
  if (runtimes.length > 0) operations.push({ kind: "set", id: into, values: { runtimes } });
  for (const runtime of new Set(findFixes(progress, id).map(({ target }) => target.runtime))) {
    const fix = RUNTIME_FIELDS.filter(goesWithStatus).map((field) => [
      field,
      readField(progress, duplicate, runtime, field),
    ]);
    operations.push({ kind: "set", id: into, runtime, values: Object.fromEntries(fix) });
  }
  return { operations };
}

/** Two findings that are one defect share its fix, so a runtime that the meeting called fixed is so on the survivor. */
export function findFixes({ config, made }: Progress, id: string): ChangeResult[] {
  const onRuntimes = made.filter(
    ({ target, change }) => target.id === id && target.runtime && goesWithStatus(change.field),
  );
  const fixed = onRuntimes.filter(({ change }) => change.field === "status" && isFixed(config, String(change.to)));
  return onRuntimes.filter(({ target }) => fixed.some((fix) => fix.target.runtime === target.runtime));
}

export function listGains(progress: Progress, old: MeetingFinding, merged: MeetingFinding): ChangeResult["gains"] {
  return [undefined, ...Object.keys({ ...old.byRuntime, ...merged.byRuntime })].flatMap((runtime) => {
    const fields = runtime
      ? Object.keys({ ...old.byRuntime[runtime], ...merged.byRuntime[runtime] })
      : ["runtimes", ...MEETING_FIELDS];
    return fields.flatMap((field) => {
      const [from, to] = [old, merged].map((each) => readField(progress, each, runtime, field));
      return isSameValue(from, to) ? [] : { target: { id: old.id, runtime }, change: { field, from, to } };
    });
  });
}
