import { type FSWatcher, watch } from "node:fs";
import { basename, dirname } from "node:path";
import fastGlob from "fast-glob";

/**
 * Calls `onChange` when anything in `dir`, or one of `files`, changes. A watch ends with its folder, which a branch
 * switch may remove and bring back. So the folders above are watched too, and after a change the caller watches anew.
 */
export function watchPaths(dir: string, files: string[], onChange: () => void): () => void {
  const inside = fastGlob.sync("**", {
    cwd: dir,
    absolute: true,
    onlyDirectories: true,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: ["**/node_modules"],
  });
  const watchers = [dir, ...inside].map((folder) => watchFolder(folder, onChange));

  const namesIn = new Map<string, Set<string>>();
  for (let path of [dir, ...files]) {
    for (; dirname(path) !== path; path = dirname(path))
      namesIn.set(dirname(path), (namesIn.get(dirname(path)) ?? new Set<string>()).add(basename(path)));
  }
  for (const [folder, names] of namesIn) watchers.push(watchFolder(folder, (name) => names.has(name) && onChange()));

  return () => {
    for (const watcher of watchers) watcher?.close();
  };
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
