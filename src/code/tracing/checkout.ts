/** The clones that hold the cited code. */

import { realpathSync } from "node:fs";
import { dirname, posix } from "node:path";
import type { Repository } from "../../../schema/config.ts";
import { didYouMean, oneOf } from "../../../schema/wording.ts";
import type { Cache } from "../../base/cache/cache.ts";
import { lookUpObjects, readBlobs } from "../../base/git/objects.ts";
import { findRepository, type GitRepository, resolveCommit } from "../../base/git/repository.ts";
import type { FileVersion } from "../../base/git/trees.ts";
import { UsageError } from "../../base/text/errors.ts";
import { LIMITS } from "../../base/text/limits.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { defaultRepository } from "../../catalogue/model/repositories.ts";
import { type SourceText, sourceText } from "./source-text.ts";

export interface Checkout extends Pick<GitRepository, "top" | "head" | "shallow" | "isPartial" | "overrides"> {
  repository: Repository;
  /** Where the catalogue lies in it, ending in `/` or empty. Absent when the catalogue is kept elsewhere. */
  cataloguePrefix?: string;
  /** The user has said that it holds the code. */
  isNamed?: boolean;
  /** It is a plain folder, or git is not installed. */
  isWithoutGit?: boolean;
  /** The blobs of uncommitted files, which git doesn't have. */
  texts?: Map<string, string>;
  cache?: Cache;
}

export const SHALLOW_ADVICE =
  "The clone is shallow: run `git fetch --unshallow`, or set GIT_DEPTH or fetch-depth to 0.";

export function splitClone(argument: string): { name?: string; folder: string } {
  const [, name, folder = argument] = /^([\w-]+)=(.+)$/s.exec(argument) ?? [];
  return { name, folder };
}

/** Each of `named` is `DIR` for the default repository, or `NAME=DIR`. The default is the catalogue's own clone. */
export function findCheckouts({ config, dir, cache }: Catalogue, named: readonly string[] = []): Checkout[] {
  const home = findRepository(dir);
  const clones = new Map(home ? [[defaultRepository(config), home]] : []);
  const names = Object.keys(config.repositories);

  for (const argument of named) {
    const { name, folder } = splitClone(argument);
    const repository = name === undefined ? defaultRepository(config) : config.repositories[name];
    if (!repository || (name !== undefined && !names.includes(name))) {
      const advice = names.length > 0 ? ` Use ${oneOf(names)}.` : " Give only the folder.";
      throw new UsageError(`catalogue.yaml has no repository "${name}".${didYouMean(name ?? "", names) || advice}`);
    }
    const clone = findRepository(folder);
    if (!clone)
      throw new UsageError(
        (spell) => `${folder} is not a git repository. Give ${spell("repos")} a clone of the cited code.`,
      );
    clones.set(repository, clone);
  }

  return [...clones].map(([repository, clone]) => {
    const isHome = home && realpathSync(home.top) === realpathSync(clone.top);
    return {
      ...clone,
      repository,
      isNamed: clone !== home,
      cataloguePrefix: isHome ? home.prefix : undefined,
      cache,
    };
  });
}

/** The same for a command that can do nothing without the code. */
export function requireCheckouts(catalogue: Catalogue, named: readonly string[] = []): [Checkout, ...Checkout[]] {
  const [first, ...others] = findCheckouts(catalogue, named);
  if (first) return [first, ...others];
  throw new UsageError(
    (spell) =>
      `The catalogue is not in a git repository, or git is missing. Name a clone of the cited code with ${spell("repos")}.`,
  );
}

/** The same for a command that also works without git, on the folder that holds the catalogue. */
export function findCheckoutsOrFolder(catalogue: Catalogue, named?: readonly string[]): Checkout[] {
  const checkouts = findCheckouts(catalogue, named);
  if (checkouts.length > 0) return checkouts;
  const top = dirname(realpathSync(catalogue.dir));
  return [
    {
      repository: defaultRepository(catalogue.config),
      top,
      shallow: false,
      isPartial: false,
      overrides: [],
      isWithoutGit: true,
    },
  ];
}

/** Changes with each commit and branch switch in any of the clones. */
export function describeHeads(catalogue: Catalogue, named?: readonly string[]): string {
  return findCheckouts(catalogue, named)
    .map(({ head }) => head)
    .join();
}

export function requireCommit({ top, head, shallow }: Checkout, revision: string): string {
  const commit = revision === "HEAD" ? head : resolveCommit(top, revision);
  if (commit) return commit;
  if (revision === "HEAD") throw new UsageError(`${top} has no commit yet, and only committed code is read.`);
  const advice = shallow ? SHALLOW_ADVICE : "Check the name, or fetch it.";
  throw new UsageError(`"${revision}" is not a commit in ${top}. ${advice}`);
}

/** For the cache: all that following citations depends on in a clone, apart from the commits that are named. */
export function describeCheckout({ repository, cataloguePrefix, overrides }: Checkout): unknown {
  return [repository, cataloguePrefix, overrides];
}

const BYTES_AT_ONCE = 32_000_000;

/** Each blob's text, a batch at a time so that a whole tree never lies in memory. Binary and huge ones are left out. */
export function* eachText({ top, texts }: Checkout, blobs: Iterable<string>): Generator<[blob: string, text: string]> {
  const inGit: string[] = [];
  for (const blob of new Set(blobs)) {
    const text = texts?.get(blob);
    if (text === undefined) inGit.push(blob);
    else if (!text.includes("\0")) yield [blob, text];
  }

  const batches: string[][] = [];
  let bytesInBatch = Number.POSITIVE_INFINITY;
  for (const { hash, bytes } of lookUpObjects(top, inGit).values()) {
    if (bytes > LIMITS.sourceBytes) continue;
    if (bytesInBatch > BYTES_AT_ONCE) {
      batches.push([]);
      bytesInBatch = 0;
    }
    batches.at(-1)?.push(hash);
    bytesInBatch += bytes;
  }
  for (const batch of batches) {
    for (const [blob, text] of readBlobs(top, batch)) if (!text.includes("\0")) yield [blob, text];
  }
}

/** Undefined for a file that is binary, too large, a folder, or was not asked for. */
export type Sources = (file: FileVersion | undefined) => SourceText | undefined;

export function readSources(checkout: Checkout, files: readonly FileVersion[]): Sources {
  // How a text is read depends on the file's type too.
  const keyOf = ({ blob, path }: FileVersion): string => `${blob} ${posix.extname(path) || posix.basename(path)}`;
  const byBlob = groupBy(new Map(files.map((file) => [keyOf(file), file])).values(), ({ blob }) => blob);
  const sources = new Map<string, SourceText>();
  for (const [blob, text] of eachText(checkout, byBlob.keys()))
    for (const file of byBlob.get(blob) ?? []) sources.set(keyOf(file), sourceText(text, file.path));
  return (file) => file && sources.get(keyOf(file));
}

/** A hash as records and reports write it: short, and still unique in a very large repository. */
export function shortHash(commit: string): string {
  return commit.slice(0, 10);
}
