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
export function findCheckouts(
  { config, dir, cache }: Catalogue,
  named: readonly string[] = [],
  home = findRepository(dir),
): Checkout[] {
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

  return Array.from(clones, ([repository, clone]) => {
    const cataloguePrefix = home && realpathSync(home.top) === realpathSync(clone.top) ? home.prefix : undefined;
    return { ...clone, repository, cataloguePrefix, isNamed: clone !== home, cache };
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
  const repository = defaultRepository(catalogue.config);
  return [{ repository, top, isWithoutGit: true, shallow: false, isPartial: false, overrides: [] }];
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
export function describeCheckout({ repository, cataloguePrefix, overrides, isPartial }: Checkout): unknown {
  return [repository, cataloguePrefix, overrides, isPartial];
}

/** `path` is from the top. A catalogue that lies at the top itself can't be told from the code. */
export function isInCatalogue({ cataloguePrefix }: Checkout, path: string): boolean {
  return cataloguePrefix ? path.startsWith(cataloguePrefix) : false;
}

const BYTES_AT_ONCE = 32_000_000;

/** Each blob's text, a batch at a time so that a whole tree never lies in memory. Binary and huge ones are left out. */
export function* eachText({ top, texts }: Checkout, blobs: Iterable<string>): Generator<[blob: string, text: string]> {
  const inGit = new Set(blobs);
  const isText = ([, text]: [string, string]): boolean => !text.includes("\0");
  for (const entry of texts ?? []) if (inGit.delete(entry[0]) && isText(entry)) yield entry;

  const batches: string[][] = [];
  let total = 0;
  for (const { hash, bytes } of lookUpObjects(top, inGit).values()) {
    if (bytes > LIMITS.sourceBytes) continue;
    const index = Math.floor(total / BYTES_AT_ONCE);
    batches[index] ??= [];
    batches[index].push(hash);
    total += bytes;
  }
  for (const batch of batches) yield* [...readBlobs(top, batch)].filter(isText);
}

/** Undefined for a file that is binary, too large, a folder, or was not asked for. */
export type Sources = (file: FileVersion | undefined) => SourceText | undefined;

export function readSources(checkout: Checkout, files: readonly (FileVersion | undefined)[]): Sources {
  const blobs = files.flatMap((file) => file?.blob ?? []);
  const texts = new Map(eachText(checkout, blobs));
  const sources = new Map<string, SourceText>();
  return (file) => {
    const text = file && texts.get(file.blob);
    if (!file || text === undefined) return undefined;
    // How a text is read depends on the file's type too.
    const key = `${file.blob} ${posix.extname(file.path) || posix.basename(file.path)}`;
    if (!sources.has(key)) sources.set(key, sourceText(text, file.path));
    return sources.get(key);
  };
}

/** Every version of these items' files lies in memory at once. */
const ITEMS_AT_ONCE = 100;

/** Each item with the texts that it needs. Items that share files should follow each other. */
export function* withSources<Item>(
  checkout: Checkout,
  items: readonly Item[],
  filesOf: (item: Item) => (FileVersion | undefined)[],
): Generator<[Item, Sources]> {
  for (let first = 0; first < items.length; first += ITEMS_AT_ONCE) {
    const batch = items.slice(first, first + ITEMS_AT_ONCE);
    const texts = readSources(checkout, batch.flatMap(filesOf));
    for (const item of batch) yield [item, texts];
  }
}

/** A hash as records and reports write it: short, and still unique in a very large repository. */
export function shortHash(commit: string): string {
  return commit.slice(0, 10);
}
