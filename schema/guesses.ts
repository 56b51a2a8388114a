/** What `import` may have to guess. A record lists its guesses under `needsReview`, until someone has looked. */
export const GUESSES = {
  "unclear-status": { field: "status", reason: "The source's status was unclear" },
  "unclear-severity": { field: "severity", reason: "The source's severity has no usual rank" },
  "uneven-row": { field: "body", reason: "Its row had too many or too few cells" },
  "maybe-no-finding": { field: "id", reason: "It lacks the labels of the findings beside it, and may be none" },
  "no-id": { field: "id", reason: "The source gave it no id, so it was numbered" },
  "missing-path": { field: "evidence", reason: "It cites a path that isn't in the repository" },
  "guessed-path": { field: "evidence", reason: "A short path was completed from other citations" },
  "derived-runtimes": { field: "runtimes", reason: "Its runtimes are derived from its evidence" },
  "derived-witness": { field: "witnessedBy", reason: "Its failing tests were taken from its evidence" },
  "derived-proof": { field: "provenBy", reason: "The tests that prove its fix were taken from its evidence" },
  "derived-fix": { field: "fixedIn", reason: "Its fix was taken from its evidence" },
  "cut-title": { field: "title", reason: "Its title was cut from a longer sentence" },
} as const;

export type GuessKind = keyof typeof GUESSES;

/** Most urgent first. */
export const GUESS_KINDS = Object.keys(GUESSES) as GuessKind[];
