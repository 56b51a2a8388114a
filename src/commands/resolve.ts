import { count, firstOf } from "../../schema/wording.ts";
import { type Resolution, resolveConflicts } from "../authoring/branches/resolve.ts";
import { isError } from "../base/text/diagnostic.ts";
import { checkCatalogue } from "../catalogue/rules/check.ts";
import { defineCommand, type Note } from "./define.ts";
import { dryRun } from "./inputs.ts";
import { columns, paint, warning } from "./output/style.ts";

const LONGEST_VALUE = 100;
const MOST_FILES = 5;

const NEXT_STEPS = {
  merge: "Go on with `git commit`.",
  rebase: "Go on with `git rebase --continue`.",
  "cherry-pick": "Go on with `git cherry-pick --continue`.",
  revert: "Go on with `git revert --continue`.",
  stash: "git has kept the stash. If it is all applied, run `git stash drop`.",
};

export default defineCommand({
  examples: ["", "--dry-run"],
  input: { dryRun },

  async run({ dryRun }, context) {
    const resolution = await resolveConflicts({ dir: context.dir, dryRun });
    // Two edits that are each right can be wrong together, as when they close a circle of blockers.
    const isSettled = !dryRun && resolution.conflicts.length === 0;
    return { ...resolution, errors: isSettled ? checkCatalogue(context.load()).filter(isError).length : 0 };
  },

  formats: {
    text: resolutionText,
    json({ merged, renumbered, conflicts }) {
      return { merged, renumbered: renumbered.map(({ from, to }) => ({ from, to })), conflicts };
    },
  },
  notes: (result, { dryRun }) => [
    ...resolutionNotes(result, dryRun),
    result.errors > 0 && warning(`The catalogue has ${count(result.errors, "error")}. Run \`findings check\`.`),
  ],
  failed: ({ conflicts }) => conflicts.length > 0,
});

export function resolutionText({ merged, renumbered, conflicts }: Resolution): string {
  const show = (value: unknown): string => {
    const text = value === null ? "none" : JSON.stringify(value);
    return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
  };
  return columns([
    ...merged.map((id) => [paint("green", "merged"), id]),
    ...renumbered.map(({ from, to }) => [paint("green", "renumbered"), `${from} → ${to}`]),
    ...conflicts.map(({ id, field, ours, theirs }) => [
      paint("red", "conflict"),
      `${id} ${field}: ours ${show(ours)}, theirs ${show(theirs)}`,
    ]),
  ]);
}

export function resolutionNotes(resolution: Resolution, dryRun?: boolean): Note[] {
  const { operation, merged, renumbered, conflicts, elsewhere } = resolution;
  const others =
    elsewhere.length > 0 && `Outside the catalogue, git still waits for ${firstOf(elsewhere, MOST_FILES)}.`;
  if (merged.length + renumbered.length + conflicts.length === 0) return ["Nothing to resolve.", others];
  if (dryRun) return ["Nothing was written.", others];
  const isLeft = conflicts.length > 0;
  return [
    isLeft &&
      `${count(conflicts.length, "conflict needs", "conflicts need")} a choice. Edit each file, and \`git add\` it.`,
    isLeft && operation === "rebase" && 'In a rebase, "ours" is the upstream and "theirs" is your commit.',
    ...renumbered.map(({ from, to }) => `Outside the catalogue, change ${from} to ${to} wherever the branch named it.`),
    others || (!isLeft && (operation ? NEXT_STEPS[operation] : "The result is staged.")),
  ];
}
