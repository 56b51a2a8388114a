/** The list of what a person should look at after an import. */
import { GUESSES, type GuessKind } from "../../../schema/guesses.ts";
import { CONFIG_FILE } from "../../catalogue/load/parse-config.ts";
import type { Outcome } from "./records.ts";

export interface ReviewEntry {
  id: string;
  field: string;
  /** The same for every entry of a kind. */
  reason: string;
  kind: GuessKind | "both-changed" | "proposed-runtimes";
  /** What the source says there, or what was made of it. */
  words?: string;
}

export function reviewList(outcomes: readonly Outcome[], proposedRuntimes: readonly string[]): ReviewEntry[] {
  const conflicts = outcomes.flatMap(({ item: { id }, conflicts, isBlind }) => {
    const reason = isBlind
      ? "It differs from the source, and no earlier import says which of them changed, so it was left alone"
      : "Both the source and the catalogue changed it, so it was left alone";
    return conflicts.map((field): ReviewEntry => ({ id, field, reason, kind: "both-changed" }));
  });
  const proposal: ReviewEntry = {
    id: CONFIG_FILE,
    field: "runtimes",
    reason: "The runtimes and their paths are a proposal",
    kind: "proposed-runtimes",
    words: proposedRuntimes.join(", "),
  };
  const guesses = outcomes.flatMap(({ item: { id, draft }, guesses }) =>
    guesses.map((kind): ReviewEntry => {
      const words = new Set(draft.guesses?.flatMap((guess) => (guess.kind === kind && guess.words) || []));
      return { id, ...GUESSES[kind], kind, words: [...words].join(", ") || undefined };
    }),
  );
  return [...conflicts, ...(proposedRuntimes.length > 0 ? [proposal] : []), ...guesses];
}
