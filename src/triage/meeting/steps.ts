/** Orders a meeting's changes into steps, each of which is made whole or not at all. Also runs in the browser. */
import { goesWithStatus } from "../../../schema/fields.ts";
import type { Choice, RecordedChange } from "../../../schema/meeting.ts";
import { listChanges } from "./choice.ts";

export interface Step {
  choice: Choice;
  changes: RecordedChange[];
  /** It is a merge, and its survivor is to be merged back into it. */
  isCircular: boolean;
}

/** A choice's changes in their order. A status makes one step with its reasons, and any other change one of its own. */
function groupChanges(choice: Choice): RecordedChange[][] {
  const changes = listChanges(choice);
  const alone = (isWanted: (field: string) => boolean): RecordedChange[][] =>
    changes.flatMap((change) => (isWanted(change.field) ? [[change]] : []));
  const withStatus = changes.filter(({ field }) => choice.set?.status && goesWithStatus(field));
  const isFirst = (field: string): boolean => field === "split" || field === "verify";
  const rest = alone((field) => !isFirst(field) && !withStatus.some((each) => each.field === field));
  return [...alone(isFirst), withStatus, ...rest].filter((group) => group.length > 0);
}

/**
 * A later step has the last word. So a runtime's changes follow the whole finding's, a finding is merged away once it
 * has all of them, and its survivor's own come after that.
 */
export function orderSteps(choices: readonly Choice[], currentId: (id: string) => string): Step[] {
  const merges = choices.flatMap(({ id, merge }) =>
    merge ? [{ from: currentId(id), to: currentId(merge.into) }] : [],
  );
  const survivorsOf = (id: string): Set<string> => {
    const reached = new Set([currentId(id)]);
    for (const each of reached) for (const { from, to } of merges) if (from === each) reached.add(to);
    return reached;
  };
  const steps = choices.flatMap((choice) =>
    groupChanges(choice).map((changes) => {
      const into = changes[0]?.field === "merge" ? choice.merge?.into : undefined;
      const isCircular = into !== undefined && survivorsOf(into).has(currentId(choice.id));
      return {
        choice,
        changes,
        isCircular,
        distance: survivorsOf(choice.id).size,
        rank: into ? 2 : Number(Boolean(choice.runtime)),
      };
    }),
  );
  return steps.sort((a, b) => b.distance - a.distance || a.rank - b.rank);
}
