/** Every record's changes, derived from git. */

import type { Config } from "../../../schema/config.ts";
import { count } from "../../../schema/wording.ts";
import { remember } from "../../base/cache/cache.ts";
import { type FolderCommit, findCheckpoint, folderLog, formerFolder } from "../../base/git/log.ts";
import { readBlobs } from "../../base/git/objects.ts";
import { tagTimes } from "../../base/git/refs.ts";
import { type Folder, findRepository, readMailmaps } from "../../base/git/repository.ts";
import { CONFIG_FILE, parseConfig } from "../load/parse-config.ts";
import { groupBy } from "../model/group.ts";
import type { Catalogue, Finding } from "../model/model.ts";
import { dayOf } from "./calendar.ts";
import type { RecordEdit } from "./changes.ts";
import { type FileStates, type Skipped, startReplay } from "./replay.ts";
import { type Blobs, openPast, type Past, type Version } from "./versions.ts";

export interface History {
  /** Oldest first. Those that are not committed come last. */
  edits: RecordEdit[];
  /** The records that were already there where a shallow clone begins. */
  baseline: Version[];
  /** The first day that is known. */
  firstDay?: string;
  /** Today's, with the statuses that earlier revisions of catalogue.yaml had. */
  config: Config;
  /** When each tag was made, in milliseconds since 1970. */
  tags: Map<string, number>;
  /** Why history is missing or cut short, and the cure. */
  gap?: string;
  skipped: Skipped[];
}

const NO_REPOSITORY =
  "There is no history, because the catalogue is in no git repository, or git is missing. Work in a clone, or run `git init` and commit it.";
const SHALLOW =
  "History is cut short, because this is a shallow clone. Run `git fetch --unshallow`, or set `GIT_DEPTH: 0` on GitLab or `fetch-depth: 0` on GitHub.";

/** After the first commit, it takes this many records at once to make an import. */
const SMALLEST_LATER_IMPORT = 20;

/** The history up to the commit `head`, or by default up to the work tree. */
export function readHistory(catalogue: Catalogue, head?: string, repository = findRepository(catalogue.dir)): History {
  const { config, records, cache } = catalogue;
  if (!repository) return { edits: [], baseline: [], config, tags: new Map(), skipped: [], gap: NO_REPOSITORY };

  const { top, overrides } = repository;
  const tip = head ?? repository.head;
  // Old revisions are read in today's words, and told under today's ids.
  const today = [config, records.map(({ id, aliases }) => [id, aliases])];
  const clone = cache && [repository.prefix, overrides, readMailmaps(top)];
  const past = openPast(catalogue, repository);
  const { files, ...history } = remember(cache, "history", [clone, tip, today], () => {
    const checkpoint = cache && findCheckpoint(top, tip);
    const older = remember(cache, "folder-log", [clone, checkpoint], () => folderLog(repository, checkpoint));
    return replayCommits(past, withFormerFolders(repository, [...older, ...folderLog(repository, tip, checkpoint)]));
  });
  const uncommitted = head ? [] : startReplay(past, files).stepTo(past.loaded);
  return { ...history, tags: tagTimes(top), edits: [...history.edits, ...markImports(uncommitted, history)] };
}

/** The history up to a commit, and the files as it left them. */
function replayCommits(past: Past, logs: FolderCommit[][]): Omit<History, "tags"> & { files: FileStates } {
  const { catalogue, repository } = past;
  const changes = logs.flat().map(({ files }) => files);
  // Read together, since each step would otherwise start git.
  past.read(changes);
  const { step, stepTo, skipped, files } = startReplay(past);
  const config = withFormerStatuses(catalogue.config, repository, changes);
  const history: Omit<History, "tags"> = { edits: [], baseline: [], config, skipped };

  for (const log of logs) {
    for (const [index, { files, parent, ...commit }] of log.entries()) {
      const edits = (index === 0 ? stepTo : step)(files, commit);
      if (edits.length > 0) history.firstDay ??= dayOf(commit.time);
      // Where a shallow clone begins, every file looks new.
      if (repository.shallow && !parent) {
        history.baseline = edits.flatMap(({ after }) => after ?? []);
        history.gap = SHALLOW;
      } else for (const edit of markImports(edits, history)) history.edits.push(edit);
    }
  }
  return { ...history, files };
}

function withFormerStatuses(config: Config, { top }: Folder, changes: Blobs[]): Config {
  const blobs = changes.flatMap((files) => files.get(CONFIG_FILE) ?? []);
  const statuses = [...config.statuses];
  for (const text of readBlobs(top, blobs.toReversed()).values())
    for (const status of parseConfig({ file: CONFIG_FILE, text }).config.statuses)
      if (!statuses.some(({ name }) => name === status.name)) statuses.push(status);
  return { ...config, statuses };
}

/** One log for each place that the catalogue's folder has had, oldest first. */
function withFormerFolders(folder: Folder, log: FolderCommit[]): FolderCommit[][] {
  const [first] = log;
  const former = first && formerFolder(folder, first);
  return former ? [...withFormerFolders(former, folderLog(former, first.parent)), log] : [log];
}

/** An import is the first step that has records, or a large batch that `import` wrote or that came on the first day. */
function markImports(edits: RecordEdit[], earlier: Omit<History, "tags">): RecordEdit[] {
  const isFirst = earlier.edits.length === 0 && earlier.baseline.length === 0;
  const isOnFirstDay = ({ commit }: RecordEdit): boolean =>
    !earlier.gap && !!commit && dayOf(commit.time) === earlier.firstDay;
  const batch = new Set(
    edits.filter((edit) => !edit.before && (isFirst || edit.after?.imported || isOnFirstDay(edit))),
  );
  if (!isFirst && batch.size < SMALLEST_LATER_IMPORT) return edits;
  return edits.map((edit) => (batch.has(edit) ? { ...edit, imported: true } : edit));
}

/** What the reader should know about a history's gaps, in a few lines. */
export function historyWarnings({ gap, skipped }: Pick<History, "gap" | "skipped">): string[] {
  const shown = skipped.slice(-5);
  const lines = shown.map(
    ({ path, commit, problem }) =>
      `History skips what it can't read in ${path} at ${commit.hash.slice(0, 8)}. ${problem}`,
  );
  const rest = skipped.length - shown.length;
  if (rest > 0) lines.push(`History also skips ${count(rest, "older revision")}.`);
  return gap ? [gap, ...lines] : lines;
}

/** Each record's edits, oldest first, by its id today. */
export function editsByRecord({ edits }: History): Map<string, RecordEdit[]> {
  return groupBy(edits, ({ id }) => id);
}

/** The day on which a finding was opened, or else on which it was committed. */
export function firstSeen({ opened }: Finding, edits: readonly RecordEdit[] = []): string | undefined {
  const commit = edits.find(({ before }) => !before)?.commit;
  return opened ?? (commit && dayOf(commit.time));
}
