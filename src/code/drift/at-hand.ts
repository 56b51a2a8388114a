/** For `show`, triage and the site, which also work without the code. */
import { posix } from "node:path";
import { hasEverHeld } from "../../base/git/log.ts";
import { findOriginUrl } from "../../base/git/origin.ts";
import type { GitRepository } from "../../base/git/repository.ts";
import type { Catalogue, CatalogueRecord } from "../../catalogue/model/model.ts";
import { toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { type Checkout, findCheckouts } from "../tracing/checkout.ts";
import { citationsOf, type Drift, findDrift } from "../tracing/drift.ts";
import { openHead } from "../tracing/target.ts";

/** None when no clone has the cited code, as with a catalogue in a repository of its own. */
export function driftAtHand(catalogue: Catalogue, records: readonly CatalogueRecord[], repos?: string[]): Drift[] {
  const checkouts = checkoutsAtHand(catalogue, records, repos);
  return checkouts.length > 0 ? findDrift(catalogue, records, checkouts) : [];
}

/** The clones that have held some of the code which these records cite. */
export function checkoutsAtHand(
  catalogue: Catalogue,
  records: readonly CatalogueRecord[],
  repos?: string[],
  home?: GitRepository,
): Checkout[] {
  const citations = citationsOf(catalogue, records);
  if (citations.length === 0 && !repos) return [];
  return findCheckouts(catalogue, repos, home).filter((checkout) => {
    const own = citations.filter(({ repository }) => repository === checkout.repository);
    const paths = own.map(({ citation, repository }) => toRepositoryPath(repository, citation.path));
    return holdsTheCode(checkout, paths);
  });
}

function holdsTheCode(checkout: Checkout, cited: string[]): boolean {
  const { top, head, isNamed, repository } = checkout;
  if (!head || cited.length === 0) return false;
  const paths = cited.map((path) => posix.resolve("/", path).slice(1));
  const { files, submodules } = openHead(checkout);
  const atHead = new Set<string>([...files.keys(), ...submodules]);
  for (const path of atHead) atHead.add(posix.dirname(path));
  const holdsMost = (some: string[]): boolean => some.filter((path) => atHead.has(path)).length > some.length / 2;
  if (holdsMost(paths)) return true;

  // A catalogue may lie in another repository than the one that it names, such as a handbook. A fork or a mirror has
  // another `origin` too, but also most of the cited files. With no `origin`, most of their folders will do.
  const folders = paths.map((path) => path.split("/")[0] ?? "");
  if (repository.url && !isNamed) {
    const origin = findOriginUrl(top);
    if (origin ? projectOf(origin) !== projectOf(repository.url) : !holdsMost(folders)) return false;
  }
  return folders.some((folder) => atHead.has(folder)) || hasEverHeld(top, head, [...new Set(folders.filter(Boolean))]);
}

function projectOf(url: string): string {
  return url.toLowerCase().replace(/^\w+:\/\/[^/]*|(?:\.git)?\/?$/g, "");
}
