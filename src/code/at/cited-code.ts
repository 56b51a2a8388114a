/** From a citation to its code, and from a file to the path that would cite it. */
import { join } from "node:path";
import { resolveCommit } from "../../base/git/repository.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { repositoryOf, toCitedPath } from "../../catalogue/model/repositories.ts";
import { findCheckoutsOrFolder } from "../tracing/checkout.ts";
import type { Cited } from "../tracing/pins.ts";
import { openTarget } from "../tracing/target.ts";
import { locateCitations } from "./locate.ts";
import { findInCheckouts, type Place } from "./place.ts";
import { positionsAt, toEntry } from "./positions.ts";
import { openSubject } from "./subject.ts";

interface Options {
  repos?: readonly string[];
  /** The unsaved text of the file at an absolute path, if it has one. */
  textOf(path: string): string | undefined;
}

/** Where the cited lines are in the working tree, with an absolute path. Undefined when their file is not at hand. */
export function findCitedCode(catalogue: Catalogue, cited: Cited, { repos, textOf }: Options): Place | undefined {
  const repository = repositoryOf(catalogue.config, cited.item);
  const checkout = findCheckoutsOrFolder(catalogue, repos).find((each) => each.repository === repository);
  if (!checkout || cited.citation.external) return undefined;

  const entry = toEntry(cited, checkout.repository);
  const head = resolveCommit(checkout.top, "HEAD");
  const [position] = head ? positionsAt(openTarget(checkout, head), [entry]) : [];
  const path = join(checkout.top, position?.range?.path ?? entry.path);
  const subject = openSubject([checkout], path, textOf(path));
  const [located] = subject.kind === "file" ? locateCitations(subject, [entry]) : [];
  return located && { ...located.now, path };
}

export function citedPathOf(catalogue: Catalogue, typed: string, { repos }: Options): string {
  const { checkout, path } = findInCheckouts(findCheckoutsOrFolder(catalogue, repos), typed);
  return toCitedPath(checkout.repository, path);
}
