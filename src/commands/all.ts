/** Every command, in the order of `--help`. Its code is loaded only when it runs. */

export const JOBS = {
  read: "Read the catalogue",
  write: "Write records",
  code: "Follow the code and its tests",
  triage: "Triage and release",
  exchange: "Import and export",
  site: "Publish the site",
  setup: "Set up",
};

export function entry<Definition>(
  job: keyof typeof JOBS,
  summary: string,
  load: () => Promise<{ default: Definition }>,
) {
  return { job, summary, load: async (): Promise<Definition> => (await load()).default };
}

// biome-ignore format: one line for each command
export const COMMANDS = {
  list: entry("read", "list findings, with the table's filters", () => import("./list.ts")),
  show: entry("read", "print one record, with what links to it", () => import("./show.ts")),
  search: entry("read", "find records by their words, best match first", () => import("./search.ts")),
  at: entry("read", "say what is known about a file, some of its lines or a folder", () => import("./at.ts")),
  check: entry("read", "report every problem in the catalogue", () => import("./check.ts")),

  new: entry("write", "start a finding or a decision, with the next free id", () => import("./new.ts")),
  set: entry("write", "change fields of records: all of them, or none", () => import("./set.ts")),
  close: entry("write", "mark findings as fixed, with the commit and the tests that show it", () => import("./close.ts")),
  merge: entry("write", "close duplicates, and give one finding all that they know", () => import("./merge.ts")),
  split: entry("write", "move one runtime of a finding, or some of its evidence, to a new finding", () => import("./split.ts")),
  renumber: entry("write", "give a record another id, or part two that took the same one", () => import("./renumber.ts")),
  resolve: entry("write", "settle the catalogue's conflicts after a merge, rebase, cherry-pick or stash", () => import("./resolve.ts")),

  sync: entry("code", "after a merge: close, reopen and re-point findings, and propose what is unsure", () => import("./sync.ts")),
  affected: entry("code", "list the findings that a change touches", () => import("./affected.ts")),
  drift: entry("code", "follow each cited line from its pinned commit to today's code", () => import("./drift.ts")),
  verify: entry("code", "record that findings are still there, and pin their citations to today's code", () => import("./verify.ts")),
  prove: entry("code", "judge findings by test results, and fail if a fixed one has regressed", () => import("./prove.ts")),

  triage: entry("triage", "report what changed, and what needs a decision", () => import("./triage.ts")),
  apply: entry("triage", "make the changes that a triage meeting chose, and keep its minutes", () => import("./apply.ts")),
  "release-notes": entry("triage", "list what a release fixed, what is new, and its known issues", () => import("./release-notes.ts")),

  import: entry("exchange", "bring in markdown, spreadsheets, a tracker's issues, ADR folders, SARIF or an export", () => import("./import.ts")),
  review: entry("exchange", "list what import had to guess, or accept it", () => import("./review.ts")),
  export: entry("exchange", "print the catalogue as JSON, CSV, SARIF or one markdown page", () => import("./export.ts")),

  build: entry("site", "check the catalogue and write its site", () => import("./build.ts")),

  init: entry("setup", "start a catalogue, or set up a clone: the merge driver, and schemas for editors", () => import("./init.ts")),
};
