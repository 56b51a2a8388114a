/** What an import did, and what a person should look at after it. */
import { GUESSES, type GuessKind } from "../../../schema/guesses.ts";
import { fold } from "../../../schema/wording.ts";
import { CONFIG_FILE } from "../../catalogue/load/parse-config.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { UNKNOWN } from "./base.ts";
import { fieldsOf, type Note, type Reading } from "./draft.ts";
import type { Outcome } from "./records.ts";

/** From this share of a source on, the report opens with what was left out. */
const MUCH = 1 / 3;

export interface ImportResult extends ReturnType<typeof summarise> {
  /** Records whose issues have turned confidential. */
  exposed: { id: string; file: string }[];
  /** A sentence for each file that is no record. */
  described: string[];
  notes: Note[];
  removed: string[];
}

export interface ReviewEntry {
  id: string;
  field: string;
  /** The same for every entry of a kind. */
  reason: string;
  kind: GuessKind | "both-changed" | "proposed-runtimes";
  /** What the source says there, or what was made of it. */
  words?: string;
}

export function summarise(readings: Reading[], outcomes: Outcome[], proposedRuntimes: string[]) {
  const idsOf = (test: (outcome: Outcome) => unknown): string[] => outcomes.filter(test).map(({ id }) => id);
  const tally = (field: "status" | "severity"): Record<string, number> => {
    const values = outcomes.flatMap(({ draft }) => fieldsOf(draft)[field] ?? []);
    const groups = [...groupBy(values, fold).values()].sort((a, b) => b.length - a.length);
    return Object.fromEntries(groups.map((same) => [same[0], same.length]));
  };
  const fieldsIn = (keys: string[]): string[] => [...new Set(keys.map((key) => key.replace(/\..*/s, "")))];
  return {
    seen: readings.flatMap(({ seen }) => seen ?? []),
    tallies: { status: tally("status"), severity: tally("severity") },
    questions: readings.flatMap(({ questions = [] }) => questions),
    created: idsOf(({ record }) => !record),
    updated: idsOf(({ record, change }) => record && change),
    unchanged: idsOf(({ change, kept }) => !change && kept.length === 0),
    kept: outcomes.flatMap(({ id, kept }) => (kept[0] ? { id, fields: fieldsIn(kept) } : [])),
    review: [...outcomes.flatMap(listConflicts), ...listProposal(proposedRuntimes), ...outcomes.flatMap(listGuesses)],
    leftOut: readings.flatMap(({ leftOut }) =>
      leftOut && leftOut.share >= MUCH ? { file: leftOut.file, percent: Math.round(leftOut.share * 100) } : [],
    ),
  };
}

function listConflicts({ id, conflicts, entry }: Outcome): ReviewEntry[] {
  const reason = conflicts.some((key) => entry?.[key] === UNKNOWN)
    ? "It differs from the source, and no earlier import says which of them changed, so it was left alone"
    : "Both the source and the catalogue changed it, so it was left alone";
  return conflicts.map((field) => ({ id, field, reason, kind: "both-changed" }));
}

function listProposal(runtimes: readonly string[]): ReviewEntry[] {
  const [reason, words] = ["The runtimes and their paths are a proposal", runtimes.join(", ")];
  return words ? [{ id: CONFIG_FILE, field: "runtimes", reason, kind: "proposed-runtimes", words }] : [];
}

function listGuesses({ id, draft, guesses }: Outcome): ReviewEntry[] {
  return guesses.map((kind) => {
    const words = new Set(draft.guesses?.flatMap((guess) => (guess.kind === kind && guess.words) || []));
    return { id, ...GUESSES[kind], kind, words: [...words].join(", ") || undefined };
  });
}
