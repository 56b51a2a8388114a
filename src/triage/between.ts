import { isRecordPath } from "../catalogue/load.ts";
import type { Catalogue } from "../catalogue/model.ts";
import { type Commit, folderFiles, folderLog } from "../git/log.ts";
import { findRepository, readBlobs, resolveCommit } from "../git/repository.ts";
import { type Change, changesOf } from "./changes.ts";
import { startReplay, textsOf, workTreeTexts } from "./replay.ts";

/**
 * The net changes to the catalogue from the commit `base` to the commit `head`, or by default to the work tree. Both
 * are hashes in the catalogue's own repository. A change bears the last commit that touched its record.
 */
export function changesBetween(catalogue: Catalogue, base: string, head?: string): Change[] {
  const repository = findRepository(catalogue.dir);
  const tip = repository && (head ?? resolveCommit(repository.top, "HEAD"));
  if (!repository || !tip) return [];

  const [first, last] = [folderFiles(repository, base), folderFiles(repository, tip)];
  const log = folderLog(repository, tip, base);
  const wanted = [first, last, ...log.map(({ files }) => files)]
    .flatMap((files) => [...files])
    .flatMap(([path, blob]) => (blob && isRecordPath(path) ? [blob] : []));
  const blobs = readBlobs(repository.top, wanted);

  const stepwise = startReplay(catalogue);
  stepwise.stepTo(textsOf(first, blobs));
  const steps = log.flatMap(({ files, parent: _, ...commit }) => stepwise.step(textsOf(files, blobs), commit));
  const end = head ? textsOf(last, blobs) : workTreeTexts(catalogue);
  if (!head) steps.push(...stepwise.stepTo(end));
  const lastCommits = new Map<string, Commit | undefined>(steps.map(({ id, commit }) => [id, commit]));

  const net = startReplay(catalogue);
  net.stepTo(textsOf(first, blobs));
  return net.stepTo(end).flatMap((edit) => changesOf({ ...edit, commit: lastCommits.get(edit.id) }));
}
