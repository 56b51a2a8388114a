/** The cited code as its author sees it: on the disk, in an editor's buffer, and in commits. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { resolveCommit } from "../../base/git/repository.ts";
import { readStatus } from "../../base/git/status.ts";
import { type Spell, spellProperty, UsageError } from "../../base/text/errors.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { repositoryOf, toCitedPath, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { innermostCheckout, isWithin } from "../../code/at/place.ts";
import { readWorkingFile } from "../../code/at/working-tree.ts";
import {
  type Checkout,
  findCheckoutsOrFolder,
  readSources,
  requireCommit,
  shortHash,
} from "../../code/tracing/checkout.ts";
import { type SourceText, sourceText } from "../../code/tracing/source-text.ts";
import { filesMeant, openSubmodule, openTarget, submoduleOf } from "../../code/tracing/target.ts";

export interface CodeOptions {
  /** Clones of the cited code, each as `DIR` or `NAME=DIR`. */
  repos?: readonly string[];
  /** Unsaved texts by absolute path. Each stands in for its file on the disk. */
  buffers?: Readonly<Record<string, string>>;
  /** For advice that names an input. */
  spell?: Spell;
}

export interface Code {
  catalogue: Catalogue;
  spell: Spell;
  checkouts(): Checkout[];
  /** That of the repository which an item cites. */
  cloneFor(item: Pick<EvidenceFields, "kind" | "repo">): Clone | undefined;
}

export interface Clone {
  checkout: Checkout;
  working: Version;
  /** Undefined without git, and for a revision that this clone lacks. */
  at(revision: string): Commit | undefined;
}

/** One version of a repository. Paths are as records cite them. */
interface Version {
  has(path: string): boolean;
  /** Undefined for a folder, and for a file that is missing, binary or too large. */
  read(path: string): SourceText | undefined;
}

interface Commit extends Version {
  hash: string;
  listFiles(): string[];
}

/** git runs only once it is needed. */
export function openCode(catalogue: Catalogue, { repos, buffers = {}, spell = spellProperty }: CodeOptions = {}): Code {
  let clones: Clone[] | undefined;
  const open = (): Clone[] => {
    clones ??= findCheckoutsOrFolder(catalogue, repos).map((checkout) => openClone(checkout, buffers));
    return clones;
  };
  return {
    catalogue,
    spell,
    checkouts: () => open().map(({ checkout }) => checkout),
    cloneFor: (item) => open().find(({ checkout }) => checkout.repository === repositoryOf(catalogue.config, item)),
  };
}

/** The hash that an author means by a name such as HEAD, in the repository that `item` cites or else the default one. */
export function resolveRevision(code: Code, revision: string, item?: EvidenceFields): string {
  // A hash is taken as it is, since no clone of its repository need be at hand.
  if (/^[0-9a-f]{7,64}$/i.test(revision)) return revision.toLowerCase();
  const checkout = code.cloneFor(item ?? { kind: "source" })?.checkout;
  if (checkout && !checkout.isWithoutGit) return shortHash(requireCommit(checkout, revision));
  throw new UsageError(
    (spell) =>
      `"${revision}" is not a commit's hash, and there is no clone to look it up in. Give at least 7 digits of the hash, or name a clone with ${spell("repos")}.`,
  );
}

function openClone(checkout: Checkout, buffers: Readonly<Record<string, string>>): Clone {
  const { top, head, repository } = checkout;
  const commits = new Map<string, Commit | undefined>();
  const at = (revision: string): Commit | undefined => {
    const name = head && (revision === "HEAD" || revision === shortHash(head)) ? head : revision;
    if (!commits.has(name)) {
      const hash = name === head ? head : resolveCommit(top, name);
      commits.set(name, hash ? readCommit(checkout, hash) : undefined);
    }
    return commits.get(name);
  };

  // Undefined for what a link leads out of the repository, which is never read.
  const locate = (file: string): string | undefined => innermostCheckout([checkout], file)?.path;
  const realPath = (path: string): string | undefined => locate(join(top, toRepositoryPath(repository, path)));
  const unsaved = new Map(Object.entries(buffers).map(([file, text]) => [locate(file), text]));
  const isOnDisk = (real?: string): boolean => real !== undefined && (unsaved.has(real) || existsSync(join(top, real)));
  // What is not on the disk, and was not deleted from it, lies outside a sparse checkout.
  const isLeftOut = (path: string): boolean =>
    at("HEAD")?.has(path) === true && !readStatus(top).paths.includes(toRepositoryPath(repository, path));
  const read = (path: string): SourceText | undefined => {
    const real = realPath(path);
    if (!real || !isOnDisk(real)) return isLeftOut(path) ? at("HEAD")?.read(path) : undefined;
    const text = unsaved.get(real) ?? readWorkingFile(top, real);
    return text === undefined ? undefined : sourceText(text, path);
  };
  return { checkout, at, working: { has: (path) => isOnDisk(realPath(path)) || isLeftOut(path), read } };
}

function readCommit(checkout: Checkout, hash: string): Commit {
  const target = openTarget(checkout, hash);
  const fromTop = (cited: string): string => toRepositoryPath(checkout.repository, cited).normalize();
  const findFile = (cited: string) =>
    filesMeant(target, hash, cited).find(({ path }) => path.normalize() === fromTop(cited));
  const listFiles = (): string[] => Array.from(target.files.keys(), (path) => path.normalize());
  const texts = new Map<string, SourceText | undefined>();
  const inSubmodule = <Answer>(path: string, ask: (inner: Commit, rest: string) => Answer): Answer | undefined => {
    const folder = submoduleOf(target, path);
    const inner = folder && openSubmodule(checkout, folder, hash);
    return inner ? ask(readCommit(inner.checkout, inner.commit), path.slice(folder.length + 1)) : undefined;
  };
  return {
    hash,
    listFiles: () => listFiles().map((path) => toCitedPath(checkout.repository, path)),
    has(cited) {
      if (findFile(cited)) return true;
      const path = fromTop(cited);
      return inSubmodule(path, (inner, rest) => inner.has(rest)) ?? listFiles().some((each) => isWithin(each, path));
    },
    read(cited) {
      const file = findFile(cited);
      if (!file) return inSubmodule(fromTop(cited), (inner, rest) => inner.read(rest));
      if (!texts.has(file.path)) texts.set(file.path, readSources(checkout, [file])(file));
      return texts.get(file.path);
    },
  };
}
