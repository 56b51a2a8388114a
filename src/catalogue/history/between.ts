import { type Commit, folderLog } from "../../base/git/log.ts";
import { readBlobs } from "../../base/git/objects.ts";
import { findRepository } from "../../base/git/repository.ts";
import { listBlobs } from "../../base/git/trees.ts";
import { refuseLargeFile } from "../../base/text/limits.ts";
import { linkRecords } from "../load/link.ts";
import { catalogueFile, isRecordPath } from "../load/load.ts";
import { recordParser } from "../load/parse-record.ts";
import type { Catalogue } from "../model/model.ts";
import { type Change, changesOf } from "./changes.ts";
import { startReplay, textsOf, workTreeTexts } from "./replay.ts";

/**
 * The net changes to the catalogue from the commit `base` to the commit `head`, or by default to the work tree. Both
 * are hashes in the catalogue's own repository. A change bears the last commit that touched its record.
 */
export function changesBetween(catalogue: Catalogue, base: string, head?: string): Change[] {
  const repository = findRepository(catalogue.dir);
  const tip = repository && (head ?? repository.head);
  if (!repository || !tip) return [];

  const [first, last] = [listBlobs(repository, base), listBlobs(repository, tip)];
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

/** The catalogue with the records that the commits from `base` to `head` change, as they are at `head`. */
export function withRecordsOf(catalogue: Catalogue, base: string, head: string): Catalogue {
  const repository = findRepository(catalogue.dir);
  if (!repository) return catalogue;
  const [first, last] = [listBlobs(repository, base), listBlobs(repository, head)];
  const changed = new Map(
    [...first, ...last].flatMap(([path]) =>
      isRecordPath(path) && first.get(path) !== last.get(path) ? [[path, last.get(path)]] : [],
    ),
  );
  const blobs = readBlobs(
    repository.top,
    [...changed.values()].filter((blob) => blob !== undefined),
  );
  const parse = recordParser(catalogue.config);
  const theirs = [...textsOf(changed, blobs)].flatMap(([path, text]) => {
    const isReadable = text !== undefined && refuseLargeFile(path, Buffer.byteLength(text)).length === 0;
    return (isReadable && parse(catalogueFile(catalogue.dir, path, text)).record) || [];
  });
  const ours = catalogue.records.filter(({ source }) => !changed.has(source.path));
  return { ...catalogue, ...linkRecords(catalogue.config, [...ours, ...theirs]) };
}
