/** The file or folder that is asked about, and how it differs from HEAD. */
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { inMemory, rememberEach } from "../../base/cache/cache.ts";
import { readStatus } from "../../base/git/status.ts";
import type { TreeChange } from "../../base/git/trees.ts";
import type { Checkout } from "../tracing/checkout.ts";
import { openTarget, type Target } from "../tracing/target.ts";
import { findOrigins } from "./origins.ts";
import { findInCheckouts, isWithin } from "./place.ts";
import { blobOf, readWorkingFile } from "./uncommitted.ts";

/** A file or folder as it is at the moment of asking. */
export interface Subject {
  checkout: Checkout;
  /** Absent without git, and before the first commit. */
  head?: Target;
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

/** `text` is an unsaved buffer, which stands in for the file on disk. */
export function openSubject(checkouts: readonly Checkout[], typed: string, text?: string): Subject {
  const { checkout, path } = findInCheckouts(checkouts, typed);
  const stats = existsSync(join(checkout.top, path)) ? statSync(join(checkout.top, path)) : undefined;
  const status = checkout.isWithoutGit ? undefined : readStatus(checkout.top, { untracked: stats?.isDirectory() });
  const head = checkout.head === undefined ? undefined : openTarget(checkout, checkout.head);
  const dirty = status?.paths ?? [];
  const onDisk = stats?.isDirectory() ? "folder" : "file";
  const kind = stats || text !== undefined ? onDisk : kindInCommit(head, dirty, path);

  const texts = new Map<string, string>();
  const version = (file: string, content = readWorkingFile(checkout.top, file)) => {
    if (content === undefined) return undefined;
    const blob = blobOf(content);
    texts.set(blob, content);
    return { path: file, blob };
  };
  const unsaved = text === undefined ? undefined : { before: version(path), after: version(path, text) };
  const atHead = head?.files ?? new Map<string, string>();
  const isEdited = unsaved
    ? unsaved.after?.blob !== atHead.get(path)
    : dirty.some((file) => isWithin(file, path)) || (kind === "file" && !atHead.has(path));

  const edited = isEdited ? new Set(kind === "file" ? [path, ...dirty] : dirty) : [];
  const changes = Array.from(edited, (file) => {
    const blob = atHead.get(file);
    const after = unsaved && file === path ? unsaved.after : version(file);
    return { before: blob ? { path: file, blob } : undefined, after };
  });
  return { checkout, head, path, kind, changes, unsaved, texts };
}

/** What is not on the disk, and was not deleted from it, lies outside a sparse checkout. */
function kindInCommit(head: Target | undefined, dirty: string[], path: string): Subject["kind"] {
  const file = [...(head?.files.keys() ?? [])].find((each) => isWithin(each, path) && !dirty.includes(each));
  if (file === undefined) return "missing";
  return file === path ? "file" : "folder";
}

/** Every path that a citation could name and still lie in the subject. */
export function pathsLeadingTo({ checkout, head, path, changes }: Subject): Set<string> {
  // Code may have come from any other file with uncommitted changes.
  const paths = [...new Set([path, ...changes.flatMap(({ before }) => before?.path ?? [])])];
  if (!head) return new Set(paths);
  const [origins = []] = rememberEach(inMemory(checkout.cache), [paths], {
    name: "origins",
    inputs: head.commit,
    keyOf: JSON.stringify,
    compute: () => [findOrigins(head, paths)],
  });
  const inside = [...head.files.keys()].filter((file) => isWithin(file, path));
  return new Set([...paths, ...inside, ...origins]);
}
