import { tryGit } from "./run.ts";

/** Whether git tracks any file under a folder, or can't tell. */
export function mayHoldTrackedFiles(folder: string): boolean {
  return tryGit(folder, ["ls-files"]) !== "";
}
