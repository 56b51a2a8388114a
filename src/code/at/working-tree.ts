/** How the files on the disk, or an editor's unsaved text, differ from HEAD. */
import { hash } from "node:crypto";
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readStatus } from "../../base/git/status.ts";
import type { FileVersion, TreeChange } from "../../base/git/trees.ts";
import { LIMITS } from "../../base/text/limits.ts";
import type { Target } from "../tracing/target.ts";
import { isWithin } from "./place.ts";

export interface Edits {
  /** From HEAD to the working tree. Empty unless one of the asked paths is among them. */
  changes: TreeChange[];
  /** From the disk to the unsaved text, if there is one. */
  unsaved: TreeChange[];
  /** The texts of the blobs in both that git doesn't have. */
  texts: Map<string, string>;
}

interface Options {
  /** An unsaved buffer, which stands in for the first of the paths. */
  text?: string;
  /** Also reads untracked files that are not among the paths, since code may have moved into one. */
  untracked?: boolean;
}

export function readEdits(head: Target, paths: readonly string[], { text, untracked }: Options): Edits {
  const { top } = head.checkout;
  const texts = new Map<string, string>();
  const keep = (path: string, content = readWorkingFile(top, path)): FileVersion | undefined => {
    if (content === undefined) return undefined;
    const blob = hash("sha1", `blob ${Buffer.byteLength(content)}\0${content}`);
    texts.set(blob, content);
    return { path, blob };
  };
  const buffered = paths.slice(0, text === undefined ? 0 : 1);
  const unsaved = buffered.map((path) => ({ before: keep(path), after: keep(path, text) }));
  const changeOf = (path: string): TreeChange => {
    const blob = head.files.get(path);
    return { before: blob ? { path, blob } : undefined, after: keep(path, buffered.includes(path) ? text : undefined) };
  };

  // git is asked only where the bytes differ. It knows of folders, converted line ends and sparse checkouts.
  const differing = paths.map(changeOf).filter(({ before, after }) => !after || after.blob !== before?.blob);
  const dirty = head.commit && differing.length > 0 ? readStatus(top, { untracked }).paths : [];
  const unknownToGit = differing.flatMap(({ before, after }) =>
    after && (!before || text !== undefined) ? after.path : [],
  );
  const edited = [...new Set([...unknownToGit, ...dirty])];
  const isAffected = edited.some((file) => paths.some((path) => isWithin(file, path)));
  return { changes: isAffected ? edited.map(changeOf) : [], unsaved, texts };
}

/** Undefined for what is missing, too large or no plain file. A link is never followed. */
export function readWorkingFile(top: string, path: string): string | undefined {
  const file = join(top, path);
  const stats = existsSync(file) ? lstatSync(file) : undefined;
  return stats?.isFile() && stats.size <= LIMITS.sourceBytes ? readFileSync(file, "utf8") : undefined;
}
