/** Orders an outcome's changes into steps, each of which is made whole or not at all. */
import { goesWithStatus } from "../../../schema/fields.ts";
import type { Choice, RecordedChange } from "../../../schema/meeting.ts";
import { ACTIONS, listChanges, mergeChain } from "../choice.ts";

export interface Step {
  choice: Choice;
  changes: RecordedChange[];
}

/**
 * Splits come first, so that a choice's other changes reach the new finding. A runtime's changes come after the whole
 * finding's, of which they are exceptions. Merges come last, so that a survivor takes what the meeting gave the other,
 * and from the far end of a chain, since nothing can be merged into a duplicate.
 */
export function orderSteps(choices: readonly Choice[]): Step[] {
  const wholeFirst = choices.toSorted((a, b) => Number(a.runtime !== undefined) - Number(b.runtime !== undefined));
  const farthestFirst = wholeFirst.toSorted((a, b) => mergeChain(choices, b).length - mergeChain(choices, a).length);
  const phases: ((field: string) => boolean)[] = [
    (field) => field === "split",
    goesWithStatus,
    (field) => !goesWithStatus(field) && !ACTIONS.includes(field),
    (field) => field === "verify",
    (field) => field === "merge",
  ];
  return phases
    .flatMap((isInPhase) =>
      (isInPhase("merge") ? farthestFirst : wholeFirst).map((choice) => ({
        choice,
        changes: listChanges(choice).filter(({ field }) => isInPhase(field)),
      })),
    )
    .filter(({ changes }) => changes.length > 0);
}
