/** From a citation to its code, and from a file to the path that would cite it. */
import { join } from "node:path";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { repositoryOf, toCitedPath } from "../../catalogue/model/repositories.ts";
import type { Cited } from "../tracing/pins.ts";
import { type AtCache, clonesOf, refresh } from "./cache.ts";
import { entryOf, followToHead } from "./committed.ts";
import { locateCitations } from "./locate.ts";
import { findInCheckouts, type Place } from "./place.ts";
import { openSubject } from "./subject.ts";

interface Options {
  repos?: readonly string[];
  /** The unsaved text of the file at an absolute path, if it has one. */
  textOf(path: string): string | undefined;
}

/** Where the cited lines are in the working tree, with an absolute path. Undefined when their file is not at hand. */
export function findCitedCode(
  catalogue: Catalogue,
  cited: Cited,
  { repos, textOf }: Options,
  cache: AtCache,
): Place | undefined {
  const repository = repositoryOf(catalogue.config, cited.item);
  if (!repository || cited.citation.external) return undefined;
  const index = Object.values(catalogue.config.repositories).indexOf(repository);
  const clone = clonesOf(catalogue, repos, cache).find(({ repositoryIndex }) => repositoryIndex === index);
  if (!clone) return undefined;

  refresh(clone);
  const entry = entryOf(cited, repository);
  const { committed } = clone;
  if (committed && !committed.positions.has(entry.key)) followToHead(committed, [entry]);
  const path = join(clone.checkout.top, committed?.positions.get(entry.key)?.range?.path ?? entry.path);

  const subject = openSubject(catalogue, { path, text: textOf(path), repos }, cache);
  const [located] = subject.kind === "file" ? locateCitations(subject, [entry]) : [];
  return located && { ...located.now, path };
}

export function citedPathOf(catalogue: Catalogue, typed: string, { repos }: Options, cache: AtCache): string {
  const checkouts = clonesOf(catalogue, repos, cache).map(({ checkout }) => checkout);
  const { checkout, path } = findInCheckouts(checkouts, typed);
  return toCitedPath(checkout.repository, path);
}
