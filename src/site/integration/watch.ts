import { type FSWatcher, watch } from "node:fs";
import { basename, dirname } from "node:path";
import fastGlob from "fast-glob";
import { describeHeadAndTags, refPaths } from "../../base/git/refs.ts";
import { isFolder } from "../../catalogue/load/read-files.ts";

export interface Watch {
  /** Takes up the paths anew, since they may have changed. */
  renew(): void;
  stop(): void;
}

/** An editor's save and a checkout are bursts of events. */
const SETTLE_MS = 20;

/** Calls `onChange` once things have settled, when one of the paths changes, or anything in it. */
export function watchPaths(paths: () => string[], onChange: () => void): Watch {
  let watchers: (FSWatcher | undefined)[] = [];
  let timer: NodeJS.Timeout | undefined;
  const onEvent = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // Before anything is read, so that no change falls between the two.
      renew();
      onChange();
    }, SETTLE_MS);
  };
  const replace = (next: typeof watchers): void => {
    for (const watcher of watchers) watcher?.close();
    watchers = next;
  };
  const renew = (): void => replace(openWatchers(paths(), onEvent));
  renew();
  return {
    renew,
    stop() {
      clearTimeout(timer);
      replace([]);
    },
  };
}

/** The same for a commit, a checkout or a tag in the repositories that hold these folders. */
export function watchCommits(folders: string[], onChange: () => void): Watch {
  const paths = folders.flatMap(refPaths);
  let heads = folders.map(describeHeadAndTags).join();
  return watchPaths(
    () => paths,
    () => {
      const earlier = heads;
      heads = folders.map(describeHeadAndTags).join();
      if (heads !== earlier) onChange();
    },
  );
}

/** A watch ends with its folder, which a branch switch may remove and bring back. So the folders above are watched too. */
function openWatchers(paths: string[], onEvent: () => void): (FSWatcher | undefined)[] {
  const folders = paths.filter(isFolder).flatMap((folder) => [folder, ...foldersIn(folder)]);
  const namesIn = new Map<string, Set<string>>();
  for (let path of paths) {
    for (; dirname(path) !== path; path = dirname(path))
      namesIn.set(dirname(path), (namesIn.get(dirname(path)) ?? new Set<string>()).add(basename(path)));
  }
  return [
    ...folders.map((folder) => watchFolder(folder, onEvent)),
    ...Array.from(namesIn, ([folder, names]) => watchFolder(folder, (name) => names.has(name) && onEvent())),
  ];
}

function foldersIn(cwd: string): string[] {
  const settings = { absolute: true, onlyDirectories: true, followSymbolicLinks: false, suppressErrors: true };
  return fastGlob.sync("**", { ...settings, cwd, ignore: ["**/node_modules"] });
}

function watchFolder(folder: string, onChange: (name: string) => void): FSWatcher | undefined {
  try {
    // Windows tells of a watched folder's removal with an error. The folder above tells of it too.
    return watch(folder, { persistent: false }, (_event, name) => onChange(name ?? "")).on("error", () => {});
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EACCES", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? ""))
      return undefined;
    throw error;
  }
}
