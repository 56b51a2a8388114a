/** Every record's changes, derived from git. */

import type { Config } from "../../../schema/config.ts";
import { count } from "../../../schema/wording.ts";
import { remember } from "../../base/cache/cache.ts";
import { type FolderCommit, folderLog, formerFolder } from "../../base/git/log.ts";
import { readBlobs } from "../../base/git/objects.ts";
import { tagTimes } from "../../base/git/refs.ts";
import { type Folder, findRepository, type GitRepository, readMailmaps } from "../../base/git/repository.ts";
import { isRecordPath } from "../load/load.ts";
import { CONFIG_FILE, parseConfig } from "../load/parse-config.ts";
import { groupBy } from "../model/group.ts";
import type { Catalogue, Finding } from "../model/model.ts";
import { dayOf } from "./calendar.ts";
import type { RecordEdit } from "./changes.ts";
import { type FileStates, type Skipped, startReplay, textsOf, workTreeTexts } from "./replay.ts";
import type { Version } from "./versions.ts";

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

/** The history up to a commit, and the files as it left them. */
interface Committed {
  history: History;
  files: FileStates;
}

/** The history up to the commit `head`, or by default up to the work tree. */
export function readHistory(catalogue: Catalogue, head?: string): History {
  const repository = findRepository(catalogue.dir);
  if (!repository) return { ...emptyHistory(catalogue), gap: NO_REPOSITORY };

  const tip = head ?? repository.head;
  const { cache, config, records } = catalogue;
  // Old revisions are read in today's words, and told under today's ids.
  const today = [config, records.map(({ id, aliases }) => [id, aliases])];
  const inputs = cache && [repository.prefix, tip, repository.overrides, readMailmaps(repository.top), today];
  const { history, files } = remember(cache, "history", inputs, () => replayCommits(catalogue, repository, tip));
  const tags = tagTimes(repository.top);
  if (head) return { ...history, tags };
  const uncommitted = startReplay(catalogue, { files }).stepTo(workTreeTexts(catalogue));
  return { ...history, tags, edits: [...history.edits, ...markImports(uncommitted, history)] };
}

function emptyHistory({ config }: Catalogue): History {
  return { edits: [], baseline: [], config, tags: new Map(), skipped: [] };
}

function replayCommits(catalogue: Catalogue, repository: GitRepository, tip: string | undefined): Committed {
  const history = emptyHistory(catalogue);
  const logs = logsAcrossMoves(repository, tip);
  const commits = logs.flat();
  const files = commits.flatMap(({ files }) => [...files]);
  const blobsWhere = (wanted: (path: string) => boolean): string[] =>
    files.flatMap(([path, blob]) => (blob && wanted(path) ? [blob] : []));
  const configBlobs = blobsWhere((path) => path === CONFIG_FILE);
  const blobs = readBlobs(repository.top, [...blobsWhere(isRecordPath), ...configBlobs]);
  for (const blob of configBlobs.toReversed()) history.config = withStatusesOf(history.config, blobs.get(blob));

  const texts = blobsWhere(isRecordPath).flatMap((blob) => blobs.get(blob) ?? []);
  const replay = startReplay(catalogue, { texts });
  for (const log of logs) {
    for (const [index, { files, parent, ...commit }] of log.entries()) {
      const edits = (index === 0 ? replay.stepTo : replay.step)(textsOf(files, blobs), commit);
      if (edits.length > 0) history.firstDay ??= dayOf(commit.time);
      // Where a shallow clone begins, every file looks new.
      if (repository.shallow && !parent) {
        history.baseline = edits.flatMap(({ after }) => after ?? []);
        history.gap = SHALLOW;
      } else for (const edit of markImports(edits, history)) history.edits.push(edit);
    }
  }
  return { history: { ...history, skipped: replay.skipped }, files: replay.files };
}

/** One log for each place that the catalogue's folder has had, oldest first. */
function logsAcrossMoves(folder: Folder, head: string | undefined): FolderCommit[][] {
  const log = head ? folderLog(folder, head) : [];
  const [first] = log;
  const former = first && formerFolder(folder, first);
  return former ? [...logsAcrossMoves(former, first.parent), log] : [log];
}

function withStatusesOf(config: Config, text = ""): Config {
  const { statuses } = parseConfig({ file: CONFIG_FILE, text }).config;
  const retired = statuses.filter(({ name }) => !config.statuses.some((status) => status.name === name));
  return { ...config, statuses: [...config.statuses, ...retired] };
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
