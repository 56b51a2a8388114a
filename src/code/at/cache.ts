/** What `at` remembers between answers, for each clone of the cited code. */
import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { resolveCommit } from "../../base/git/repository.ts";
import { readStatus } from "../../base/git/status.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { defaultRepository } from "../../catalogue/model/repositories.ts";
import { type Checkout, findCheckouts } from "../tracing/checkout.ts";
import { type Committed, type Entry, followToHead, listEntries, moveTo } from "./committed.ts";

/** Lets a caller that asks again and again follow each citation once. Start with `{}`; it never needs clearing. */
export interface AtCache {
  /** The settings that `clones` was made for. */
  settings?: string;
  clones?: Clone[];
}

export interface Clone {
  checkout: Checkout;
  hasGit: boolean;
  /** Its repository's place in catalogue.yaml, since each load makes new objects. */
  repositoryIndex: number;
  entries: WeakMap<Catalogue, Entry[]>;
  committed?: Committed;
}

export function clonesOf(catalogue: Catalogue, repos: readonly string[] | undefined, cache: AtCache): Clone[] {
  const { config, dir } = catalogue;
  const settings = JSON.stringify([dir, config.repositories, repos]);
  if (cache.settings === settings && cache.clones?.every(({ hasGit }) => hasGit)) return cache.clones;

  const found = findCheckouts(catalogue, repos);
  const withoutGit = { repository: defaultRepository(config), top: dirname(realpathSync(dir)), shallow: false };
  cache.settings = settings;
  cache.clones = (found.length > 0 ? found : [withoutGit]).map((checkout) => ({
    checkout,
    hasGit: found.length > 0,
    repositoryIndex: Object.values(config.repositories).indexOf(checkout.repository),
    entries: new WeakMap(),
  }));
  return cache.clones;
}

export function entriesOf(catalogue: Catalogue, { entries, repositoryIndex }: Clone): Entry[] {
  const known = entries.get(catalogue) ?? listEntries(catalogue, repositoryIndex);
  entries.set(catalogue, known);
  return known;
}

/** Notices a new HEAD, and returns the files that differ from it. */
export function refresh(clone: Clone, untracked = false): string[] {
  if (!clone.hasGit) return [];
  const { head, paths } = readStatus(clone.checkout.top, { untracked });
  clone.committed = head === undefined ? undefined : moveTo(clone.checkout, head, clone.committed);
  return paths;
}

/** Changes with each commit and branch switch in the clones that have been asked about. */
export function headsOf({ clones = [] }: AtCache): string {
  return clones.map(({ checkout }) => resolveCommit(checkout.top, "HEAD")).join();
}

/** The same as of the last answer, without asking git. */
export function knownHeadsOf({ clones = [] }: AtCache): string {
  return clones.map(({ committed }) => committed?.target.commit).join();
}

/** Follows up to `most` citations that no one has asked about yet, and tells whether more are left. */
export function followAhead(
  catalogue: Catalogue,
  cache: AtCache,
  { repos, most = 100 }: { repos?: readonly string[]; most?: number } = {},
): boolean {
  for (const clone of clonesOf(catalogue, repos, cache)) {
    refresh(clone);
    const { committed } = clone;
    const pending = entriesOf(catalogue, clone).filter(({ key }) => !committed?.positions.has(key));
    if (!committed || pending.length === 0) continue;
    // Citations of one file share its versions, which are then read once.
    followToHead(committed, pending.sort((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path))).slice(0, most));
    return true;
  }
  return false;
}
