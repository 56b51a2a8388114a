/** The cited code as its author sees it: on the disk, in an editor's buffer, and in the last commit. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { resolveCommit } from "../../base/git/repository.ts";
import { readStatus } from "../../base/git/status.ts";
import { readTree } from "../../base/git/trees.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { innermostCheckout, isWithin } from "../../code/at/place.ts";
import { readWorkingFile } from "../../code/at/uncommitted.ts";
import { type Checkout, findCheckoutsOrFolder, readSources } from "../../code/tracing/checkout.ts";
import { type SourceText, sourceText } from "../../code/tracing/source-text.ts";
import { openSubmodule } from "../../code/tracing/submodules.ts";
import { submoduleOf } from "../../code/tracing/target.ts";

export interface CodeOptions {
  /** Clones of the cited code, each as `DIR` or `NAME=DIR`. */
  repos?: readonly string[];
  /** Unsaved texts by absolute path. Each stands in for its file on the disk. */
  buffers?: Readonly<Record<string, string>>;
}

/** One version of a repository. Paths are from its top. */
export interface Version {
  has(path: string): boolean;
  /** Undefined for a folder, and for a file that is missing, binary or too large. */
  read(path: string): SourceText | undefined;
}

export interface Commit extends Version {
  hash: string;
  paths: string[];
}

export interface Code {
  checkout: Checkout;
  working: Version;
  /** Undefined without git, and for a revision that this clone lacks. */
  at(revision: string): Commit | undefined;
}

export function openCode(catalogue: Catalogue, { repos, buffers = {} }: CodeOptions): Code[] {
  return findCheckoutsOrFolder(catalogue, repos).map((checkout) => {
    const commits = new Map<string, Commit | undefined>();
    const at = (revision: string): Commit | undefined => {
      // A new pin is the short hash of a commit that has just been read.
      const isSame = (commit?: Commit): boolean => revision.length >= 7 && commit?.hash.startsWith(revision) === true;
      if (!commits.has(revision))
        commits.set(revision, [...commits.values()].find(isSame) ?? readCommit(checkout, revision));
      return commits.get(revision);
    };
    const onDisk = workingVersion(checkout, buffers);
    // What is not on the disk, and was not deleted from it, lies outside a sparse checkout.
    const isLeftOut = (path: string): boolean =>
      !onDisk.has(path) && at("HEAD")?.has(path) === true && !readStatus(checkout.top).paths.includes(path);
    const working: Version = {
      has: (path) => onDisk.has(path) || isLeftOut(path),
      read: (path) => (isLeftOut(path) ? at("HEAD") : onDisk)?.read(path),
    };
    return { checkout, working, at };
  });
}

function workingVersion(checkout: Checkout, buffers: Readonly<Record<string, string>>): Version {
  // Undefined for what a link leads out of the repository, which is never read.
  const realPath = (path: string): string | undefined => innermostCheckout([checkout], path)?.path;
  const unsaved = new Map(Object.entries(buffers).map(([path, text]) => [realPath(path), text]));
  return {
    has(path) {
      const real = realPath(join(checkout.top, path));
      return real !== undefined && (unsaved.has(real) || existsSync(join(checkout.top, real)));
    },
    read(path) {
      const real = realPath(join(checkout.top, path));
      const text = real === undefined ? undefined : (unsaved.get(real) ?? readWorkingFile(checkout.top, real));
      return text === undefined ? undefined : sourceText(text, path);
    },
  };
}

function readCommit(checkout: Checkout, revision: string): Commit | undefined {
  const hash = resolveCommit(checkout.top, revision);
  if (!hash) return undefined;
  const tree = readTree(checkout.top, hash);
  const files = new Map(Array.from(tree.files, ([path, blob]) => [path.normalize(), { path, blob }]));
  const paths = [...files.keys()];
  const texts = new Map<string, SourceText | undefined>();
  const inSubmodule = <Answer>(path: string, ask: (inner: Commit, rest: string) => Answer): Answer | undefined => {
    const folder = submoduleOf(tree, path);
    const submodule = folder && openSubmodule(checkout, folder, hash);
    const inner = submodule && readCommit(submodule.checkout, submodule.commit);
    return inner ? ask(inner, path.slice(folder.length + 1)) : undefined;
  };
  return {
    hash,
    paths,
    has(path) {
      const name = path.normalize();
      return (
        inSubmodule(path, (inner, rest) => inner.has(rest)) ??
        (files.has(name) || paths.some((each) => isWithin(each, name)))
      );
    },
    read(path) {
      const file = files.get(path.normalize());
      if (!file) return inSubmodule(path, (inner, rest) => inner.read(rest));
      if (!texts.has(path)) texts.set(path, readSources(checkout, [file])(file));
      return texts.get(path);
    },
  };
}
