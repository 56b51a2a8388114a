/** What an import did, and what a person should look at after it. */
import { GUESSES, type GuessKind } from "../../../schema/guesses.ts";
import { fold } from "../../../schema/wording.ts";
import { CONFIG_FILE } from "../../catalogue/load/parse-config.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { fieldsOf, type Output, type Reading, type Run } from "./draft.ts";
import type { Outcome } from "./records.ts";

/** From this share of a source on, the report opens with what was left out. */
const MUCH = 1 / 3;

export type ImportResult = ReturnType<typeof summarise>;

export interface ReviewEntry {
  id: string;
  field: string;
  /** The same for every entry of a kind. */
  reason: string;
  kind: GuessKind | "both-changed" | "proposed-runtimes";
  /** What the source says there, or what was made of it. */
  words?: string;
}

export function summarise(
  run: Run,
  readings: Reading[],
  outcomes: Outcome[],
  outputs: Output[],
  proposedRuntimes: string[],
) {
  const idsOf = (test: (outcome: Outcome) => unknown): string[] => outcomes.filter(test).map(({ item }) => item.id);
  const tally = (field: "status" | "severity"): Record<string, number> => {
    const values = outcomes.flatMap(({ item }) => fieldsOf(item.draft)[field] ?? []);
    const groups = [...groupBy(values, fold).values()].sort((a, b) => b.length - a.length);
    return Object.fromEntries(groups.map((same) => [same[0], same.length]));
  };
  return {
    exposed: [...run.exposed].map(({ id, source }) => ({ id, file: source.file })),
    seen: readings.flatMap(({ seen }) => seen ?? []),
    tallies: { status: tally("status"), severity: tally("severity") },
    questions: readings.flatMap(({ questions = [] }) => questions),
    created: idsOf(({ item }) => !item.record),
    updated: idsOf(({ item, change }) => item.record && change),
    unchanged: idsOf(({ change, kept }) => !change && kept.length === 0),
    kept: outcomes
      .filter(({ kept }) => kept.length > 0)
      .map(({ item, kept }) => ({ id: item.id, fields: [...new Set(kept.map((key) => key.replace(/\..*/s, "")))] })),
    review: reviewList(outcomes, proposedRuntimes),
    leftOut: readings.flatMap(({ leftOut }) =>
      leftOut && leftOut.share >= MUCH ? { file: leftOut.file, percent: Math.round(leftOut.share * 100) } : [],
    ),
    described: outputs.flatMap(({ sentence }) => sentence ?? []),
    notes: run.notes.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line),
  };
}

function reviewList(outcomes: readonly Outcome[], proposedRuntimes: readonly string[]): ReviewEntry[] {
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
