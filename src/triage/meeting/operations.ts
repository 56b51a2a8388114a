/** From a step to the operations that make it, with all that it brings along. Each plan throws if there is no way. */
import { carriedBy, goesWithStatus, isList, RUNTIME_FIELDS } from "../../../schema/fields.ts";
import { mergedRuntimes } from "../../authoring/merge/merge-fields.ts";
import { UsageError } from "../../base/text/errors.ts";
import { isFixed, isOpen, openStatuses } from "../../catalogue/model/status.ts";
import { runtimesSharingResolution } from "../../catalogue/write/drop-reason.ts";
import { isAbsent, isSameSubject } from "./choice.ts";
import { type ChangeResult, type Progress, unknownId } from "./context.ts";
import { isStillOpen, type MeetingFinding, type Operation, readField, splitName, type Values } from "./draft.ts";

/** Changes of one choice and one target, which are made together or not at all. */
export type Step = [ChangeResult, ...ChangeResult[]];

interface Planned {
  operations: Operation[];
  effects?: string[];
}

export function planOperations(progress: Progress, step: Step): Planned {
  const [first] = step;
  const { choice, change, target } = first;
  const finding = progress.now(target.id) as MeetingFinding;
  if (change.field === "split") return planSplit(progress, finding, first);
  if (change.field === "merge") return planMerge(progress, finding, first);
  if (change.field === "verify") return planVerify(progress, finding, first);

  const values: Values = {};
  for (const { change, found } of step) {
    const { field, to = null } = change;
    // A list that is chosen for a survivor keeps the items that the merge has just given it.
    const current = isList(field) && !choice.runtime ? readField(progress, finding, undefined, field) : null;
    const gained = Array.isArray(current) ? current.filter((item) => ![found].flat().includes(item)) : [];
    values[field] = gained.length > 0 ? [...new Set([to ?? [], gained].flat())] : to;
  }
  const isNewStatus = "status" in values && values.status !== readField(progress, finding, target.runtime, "status");
  if (isNewStatus && finding.type === "finding") return planStatus(progress, finding, first, values);
  return { operations: [{ kind: "set", ...target, values }] };
}

/** A new status takes its reason from the same choice, and never keeps the one that an earlier status had. */
function planStatus({ config }: Progress, finding: MeetingFinding, first: ChangeResult, chosen: Values): Planned {
  const { id, byRuntime, duplicateOf } = finding;
  const { runtime } = first.target;
  const { note } = first.choice;
  const status = String(chosen.status);
  const values: Values = { ...chosen, resolution: chosen.resolution ?? null };
  const effects: string[] = [];

  const proofs = isFixed(config, status) ? [chosen.fixedIn, chosen.provenBy] : [];
  const isSaidOfWhole = runtime !== undefined && finding.status === status && finding.resolution === note;
  const hasReason = isSaidOfWhole || ![chosen.resolution, chosen.duplicateOf, ...proofs].every(isAbsent);
  if (note && !hasReason && status !== openStatuses(config)[0]) {
    values.resolution = note;
    effects.push("the note is its resolution");
  }
  const old = (runtime === undefined ? finding : byRuntime[runtime])?.resolution ?? null;
  if (old && !("resolution" in chosen)) effects.push(`its earlier resolution was "${old}"`);
  if (duplicateOf && !runtime && isOpen(config, status)) {
    values.duplicateOf = null;
    effects.push(`no longer a duplicate of ${duplicateOf}`);
  }
  // A runtime with a status of its own may have relied on the reason that is about to go.
  const sharing = runtime ? [] : runtimesSharingResolution({ config }, finding);
  const kept = sharing.map((name): Operation => ({ kind: "set", id, runtime: name, values: { resolution: old } }));
  return { operations: [...kept, { kind: "set", id, runtime, values }], effects };
}

function planVerify(progress: Progress, finding: MeetingFinding, { choice }: ChangeResult): Planned {
  if (finding.isDrifted)
    throw new UsageError("Its cited lines have changed. Give their new place with `findings verify`.");
  if (!isStillOpen(progress, finding))
    throw new UsageError("The meeting closes it, so it can't be verified as still there.");
  return { operations: [{ kind: "verify", id: finding.id, note: choice.note }] };
}

/** The new finding also gets what was chosen for all runtimes, where `split` alone would leave that behind. */
function planSplit({ made, date }: Progress, { id, duplicateOf }: MeetingFinding, split: ChangeResult): Planned {
  if (duplicateOf) throw new UsageError(`${id} is a duplicate. Split ${duplicateOf}, which tracks it.`);
  const { runtime = "" } = split.target;
  const operations: Operation[] = [{ kind: "split", id, runtime, title: String(split.change.to) }];
  for (const { change } of made.filter(({ target }) => isSameSubject(target, { id }))) {
    const { field, to = null } = change.field === "verify" ? { field: "verifiedOn", to: date } : change;
    if (!["runtimes", "duplicateOf", ...carriedBy("split")].includes(field))
      operations.push({ kind: "set", id: splitName(id, runtime), values: { [field]: to } });
  }
  return { operations };
}

function planMerge(progress: Progress, duplicate: MeetingFinding, { choice, change }: ChangeResult): Planned {
  const { config, made, mergeChain } = progress;
  const { id, status } = duplicate;
  const survivor = progress.now(String(change.to));
  if (!survivor) throw unknownId(String(change.to));
  const into = survivor.id;
  if (mergeChain(into).has(progress.find(choice.id)?.id ?? id))
    throw new UsageError(`That would merge ${id} into itself. Which finding stays?`);
  if (survivor.type !== "finding") throw new UsageError(`${into} is a decision.`);
  if (survivor.duplicateOf) throw new UsageError(`${into} is itself a duplicate. Merge into ${survivor.duplicateOf}.`);
  const hasNewStatus = made.some(({ change, target }) => change.field === "status" && isSameSubject(target, { id }));
  if (hasNewStatus && (isOpen(config, status) || isFixed(config, status)))
    throw new UsageError(`A duplicate can't be ${status}. Choose that for ${into}.`);

  const operations: Operation[] = [{ kind: "merge", id, into }];
  // The page can't tell whether the joined evidence would give the same runtimes, so what it shows is stated.
  const runtimes = survivor.runtimesDerived && !duplicate.runtimesDerived ? mergedRuntimes([survivor, duplicate]) : [];
  if (runtimes.length > 0) operations.push({ kind: "set", id: into, values: { runtimes } });
  const fields = RUNTIME_FIELDS.filter(goesWithStatus);
  for (const runtime of new Set(findFixes(progress, id).map(({ target }) => target.runtime))) {
    const values = Object.fromEntries(fields.map((field) => [field, readField(progress, duplicate, runtime, field)]));
    operations.push({ kind: "set", id: into, runtime, values });
  }
  return { operations };
}

/** Two findings that are one defect share its fix, so a runtime that the meeting called fixed is so on the survivor. */
export function findFixes({ config, made }: Progress, id: string): ChangeResult[] {
  const own = made.filter(({ target, change }) => target.id === id && target.runtime && goesWithStatus(change.field));
  const fixed = own.filter(({ change }) => change.field === "status" && isFixed(config, String(change.to)));
  return own.filter(({ target }) => fixed.some((fix) => fix.target.runtime === target.runtime));
}
