/** The file or folder that is asked about, and how it differs from HEAD. */
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { TreeChange } from "../../base/git/trees.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { type AtCache, type Clone, clonesOf, refresh } from "./cache.ts";
import { findOrigins } from "./origins.ts";
import { findInCheckouts, isWithin } from "./place.ts";
import { blobOf, readWorkingFile } from "./uncommitted.ts";

/** A file or folder as it is at the moment of asking. */
export interface Subject {
  clone: Clone;
  /** From the top of the repository. */
  path: string;
  kind: "file" | "folder" | "missing";
  /** From HEAD to the working tree. Empty unless the subject is among them. */
  changes: TreeChange[];
  /** From the disk to the unsaved text. */
  unsaved?: TreeChange;
  /** The texts of the blobs in both. */
  texts: Map<string, string>;
}

export function openSubject(
  catalogue: Catalogue,
  { path: typed, text, repos }: { path: string; text?: string; repos?: readonly string[] },
  cache: AtCache,
): Subject {
  const clones = clonesOf(catalogue, repos, cache);
  const { checkout, path } = findInCheckouts(
    clones.map((clone) => clone.checkout),
    typed,
  );
  const clone = clones.find((each) => each.checkout === checkout) as Clone;
  const stats = existsSync(join(checkout.top, path)) ? statSync(join(checkout.top, path)) : undefined;
  const otherKind = stats || text !== undefined ? "file" : "missing";
  const kind = stats?.isDirectory() ? "folder" : otherKind;
  const dirty = refresh(clone, kind === "folder");

  const texts = new Map<string, string>();
  const version = (file: string, content = readWorkingFile(checkout.top, file)) => {
    if (content === undefined) return undefined;
    const blob = blobOf(content);
    texts.set(blob, content);
    return { path: file, blob };
  };
  const unsaved = text === undefined ? undefined : { before: version(path), after: version(path, text) };
  const atHead = clone.committed?.target.files ?? new Map<string, string>();
  const isEdited = unsaved
    ? unsaved.after?.blob !== atHead.get(path)
    : dirty.some((file) => isWithin(file, path)) || (kind === "file" && !atHead.has(path));

  const edited = isEdited ? new Set(kind === "file" ? [path, ...dirty] : dirty) : [];
  const changes = Array.from(edited, (file) => {
    const blob = atHead.get(file);
    const after = unsaved && file === path ? unsaved.after : version(file);
    return { before: blob ? { path: file, blob } : undefined, after };
  });
  return { clone, path, kind, changes, unsaved, texts };
}

/** Every path that a citation could name and still lie in the subject. */
export function pathsLeadingTo({ clone: { committed }, path, changes }: Subject): Set<string> {
  // Code may have come from any other file with uncommitted changes.
  const paths = [...new Set([path, ...changes.flatMap(({ before }) => before?.path ?? [])])];
  if (!committed) return new Set(paths);
  const key = paths.join("\0");
  const origins = committed.origins.get(key) ?? findOrigins(committed.target, paths);
  committed.origins.set(key, origins);
  const inside = [...committed.target.files.keys()].filter((file) => isWithin(file, path));
  return new Set([...paths, ...inside, ...origins]);
}
