/** Which record `renumber` moves, and whether another one has its id too. */

import { posix, resolve } from "node:path";
import { listUnmerged } from "../../base/git/conflicts.ts";
import { additions } from "../../base/git/log.ts";
import { readBlobs } from "../../base/git/objects.ts";
import { findRepository } from "../../base/git/repository.ts";
import { UsageError } from "../../base/text/errors.ts";
import type { Versions } from "../../base/text/three-way.ts";
import { readRecord } from "../../catalogue/history/collisions.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import { isSameId } from "../../catalogue/model/ids.ts";
import type { Catalogue, CatalogueFile, CatalogueRecord } from "../../catalogue/model/model.ts";
import { requireRecord } from "../../catalogue/query/find.ts";

/** `typed` is an id, or the path of the file to move. `keeper` is the other file that has its id. */
export function chooseRecord(loaded: Loaded, typed: string): { record: CatalogueRecord; keeper?: CatalogueFile } {
  const { catalogue } = loaded;
  const isPath = /\.md$/i.test(typed);
  const chosen = isPath
    ? catalogue.records.find(({ source }) => source.path === typed || resolve(source.file) === resolve(typed))
    : undefined;
  if (isPath && !chosen) throw new UsageError(`${typed} is not a readable record of this catalogue.`);
  const { id } = chosen ?? requireRecord(loaded, typed);
  const holders = catalogue.records.filter((record) => isSameId(record.id, id));
  const record = chosen ?? latestArrival(catalogue, holders);
  return { record, keeper: holders.find((other) => other !== record)?.source };
}

/** The id in the name of a file that both sides of a stopped merge added, if `typed` names that id or file. */
export function idInConflict(dir: string, typed: string): string | undefined {
  const repository = findRepository(dir);
  const { name } = posix.parse(typed);
  const isClash = ([path, { base, ours, theirs }]: [string, Versions<string | undefined>]): unknown =>
    !base && ours && theirs && path.startsWith(repository?.prefix ?? "") && isNamed(path, name);
  return repository && [...listUnmerged(repository.top)].some(isClash) ? name : undefined;
}

function isNamed(path: string, id: string): boolean {
  return isSameId(posix.parse(path).name, id);
}

/** The file that is not named after the id, or else the one that reached this branch last. */
function latestArrival({ dir }: Catalogue, holders: CatalogueRecord[]): CatalogueRecord {
  const repository = holders.length > 1 ? findRepository(dir) : undefined;
  const newestFirst = repository ? additions(repository, "here").map(({ path }) => path) : [];
  const hasName = ({ id, source }: CatalogueRecord): number => Number(isNamed(source.path, id));
  const age = ({ source }: CatalogueRecord): number => newestFirst.indexOf(source.path);
  return holders.toReversed().sort((a, b) => hasName(a) - hasName(b) || age(a) - age(b))[0] as CatalogueRecord;
}

/** The title of another record that an unmerged branch gave the same id. A rebased copy of this one doesn't count. */
export function titleOnOtherBranch(catalogue: Catalogue, record: CatalogueRecord): string | undefined {
  const repository = findRepository(catalogue.dir);
  if (!repository) return undefined;
  const titlesAdded = (where: "here" | "elsewhere"): string[] => {
    const blobs = additions(repository, where).flatMap(({ path, blob }) => (isNamed(path, record.id) ? [blob] : []));
    const texts = [...readBlobs(repository.top, blobs).values()];
    return texts.flatMap((text) => readRecord(text)?.title ?? []);
  };
  const others = titlesAdded("elsewhere").filter((title) => title !== record.title);
  const former = others.length > 0 ? titlesAdded("here") : [];
  return others.find((title) => !former.includes(title));
}
