/** Every record's changes, derived from git. */

import type { Config, Status } from "../../../schema/config.ts";
import { count } from "../../../schema/wording.ts";
import { remember } from "../../base/cache/cache.ts";
import { type FolderCommit, folderLog, formerFolder } from "../../base/git/log.ts";
import { readBlobs } from "../../base/git/objects.ts";
import { tagTimes } from "../../base/git/refs.ts";
import { type Folder, findRepository, readMailmaps } from "../../base/git/repository.ts";
import { CONFIG_FILE, parseConfig } from "../load/parse-config.ts";
import { groupBy } from "../model/group.ts";
import type { Catalogue, Finding } from "../model/model.ts";
import { dayOf } from "./calendar.ts";
import type { RecordEdit } from "./changes.ts";
import { type Skipped, startReplay } from "./replay.ts";
import { hashFiles, readVersions, type Version } from "./versions.ts";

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
export function readHistory(catalogue: Catalogue, head?: string): History {
  const { config, cache, dir } = catalogue;
  const history: History = { edits: [], baseline: [], config, tags: new Map(), skipped: [] };
  const repository = findRepository(dir);
  if (!repository) return { ...history, gap: NO_REPOSITORY };

  const { top, prefix, shallow, overrides } = repository;
  const tip = head ?? repository.head;
  const inputs = cache && [prefix, tip, overrides, readMailmaps(top)];
  const { logs, statuses } = remember(cache, "history", inputs, () => readPast(repository, tip));
  const loaded = hashFiles(catalogue, repository);
  const wanted = [...logs.flat().map(({ files }) => files), loaded];
  const { step, stepTo, skipped } = startReplay(catalogue, readVersions(catalogue, repository, loaded, wanted));
  const add = (edits: RecordEdit[]): void => {
    for (const edit of markImports(edits, history)) history.edits.push(edit);
  };

  for (const log of logs) {
    for (const [index, { files, parent, ...commit }] of log.entries()) {
      const edits = (index === 0 ? stepTo : step)(files, commit);
      if (edits.length > 0) history.firstDay ??= dayOf(commit.time);
      // Where a shallow clone begins, every file looks new.
      if (shallow && !parent)
        Object.assign(history, { baseline: edits.flatMap(({ after }) => after ?? []), gap: SHALLOW });
      else add(edits);
    }
  }
  if (!head) add(stepTo(loaded));
  const byName = groupBy([...config.statuses, ...statuses], ({ name }) => name);
  const allStatuses = [...byName.values()].map(([latest]) => latest as Status);
  return { ...history, skipped, tags: tagTimes(top), config: { ...config, statuses: allStatuses } };
}

/** The commits, and the statuses of each revision of catalogue.yaml, the latest first. */
function readPast(folder: Folder, head: string | undefined): { logs: FolderCommit[][]; statuses: Status[] } {
  const logs = logsAcrossMoves(folder, head);
  const blobs = logs.flat().flatMap(({ files }) => files.get(CONFIG_FILE) ?? []);
  const texts = [...readBlobs(folder.top, blobs.toReversed()).values()];
  return { logs, statuses: texts.flatMap((text) => parseConfig({ file: CONFIG_FILE, text }).config.statuses) };
}

/** One log for each place that the catalogue's folder has had, oldest first. */
function logsAcrossMoves(folder: Folder, head: string | undefined): FolderCommit[][] {
  const log = head ? folderLog(folder, head) : [];
  const [first] = log;
  const former = first && formerFolder(folder, first);
  return former ? [...logsAcrossMoves(former, first.parent), log] : [log];
}

/** An import is the first step that has records, or a large batch that `import` wrote or that came on the first day. */
function markImports(edits: RecordEdit[], earlier: History): RecordEdit[] {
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
