/** Orders a meeting's changes into steps, each of which is made whole or not at all. Also runs in the browser. */
import { goesWithStatus } from "../../../schema/fields.ts";
import type { Choice, RecordedChange } from "../../../schema/meeting.ts";
import { ACTIONS, listChanges } from "./choice.ts";

export interface Step {
  choice: Choice;
  changes: RecordedChange[];
  /** It is a merge, and its survivor is to be merged back into it. */
  isCircular: boolean;
}

const PHASES: ((field: string) => boolean)[] = [
  (field) => field === "split",
  (field) => field === "verify",
  goesWithStatus,
  (field) => !goesWithStatus(field) && !ACTIONS.includes(field),
  (field) => field === "merge",
];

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
    PHASES.map((isInPhase) => {
      const isMerge = isInPhase("merge");
      return {
        choice,
        changes: listChanges(choice).filter(({ field }) => isInPhase(field)),
        isCircular: Boolean(isMerge && choice.merge && survivorsOf(choice.merge.into).has(currentId(choice.id))),
        distance: survivorsOf(choice.id).size,
        rank: isMerge ? 2 : Number(choice.runtime !== undefined),
      };
    }),
  );
  return steps.filter(({ changes }) => changes.length > 0).sort((a, b) => b.distance - a.distance || a.rank - b.rank);
}
