/** Reads many objects through one process. Each name is a hash, `HASH^{commit}` or `COMMIT:PATH`. */
import { UsageError } from "../text/errors.ts";
import { git, gitBytes, tryGit } from "./run.ts";

export interface GitObject {
  hash: string;
  bytes: number;
  /** Only of a blob, and only when it was asked for. */
  text?: string;
}

/** What is missing or ambiguous is left out. */
export function lookUpObjects(cwd: string, names: Iterable<string>): Map<string, GitObject> {
  return readObjects(cwd, "--batch-check", names);
}

/** What is no blob is left out. */
export function readBlobs(cwd: string, names: Iterable<string>): Map<string, string> {
  const objects = [...readObjects(cwd, "--batch", names)];
  return new Map(objects.flatMap(([name, { text }]) => (text === undefined ? [] : [[name, text]])));
}

/** A partial clone would fetch each missing object by itself, so those are fetched together. */
function readObjects(cwd: string, mode: "--batch" | "--batch-check", names: Iterable<string>): Map<string, GitObject> {
  const wanted = [...new Set(names)].filter((name) => /^[^\r\n\0]+$/.test(name));
  if (wanted.length === 0) return new Map();
  let atHand: Map<string, GitObject> | undefined;
  try {
    atHand = catFile(cwd, mode, wanted, { GIT_NO_LAZY_FETCH: "1" });
    if (atHand.size === wanted.length) return atHand;
  } catch (error) {
    // Some versions of git stop at an object that they may not fetch, where others call it missing.
    if (!(error instanceof UsageError)) throw error;
  }
  const settings = tryGit(cwd, ["config", "--type=bool", "--get-regexp", String.raw`^remote\..*\.promisor$`]);
  const remote = /^remote\.(.+)\.promisor true$/m.exec(settings ?? "")?.[1];
  if (remote) fetchMissing(cwd, remote, wanted);
  return remote || !atHand ? catFile(cwd, mode, wanted) : atHand;
}

function catFile(cwd: string, mode: string, names: string[], env?: NodeJS.ProcessEnv): Map<string, GitObject> {
  const output = gitBytes(cwd, ["cat-file", mode, "--buffer"], names, env);
  const objects = new Map<string, GitObject>();
  let position = 0;
  for (const name of names) {
    const start = output.indexOf("\n", position) + 1;
    const [, hash, type, size] = /^([0-9a-f]+) (\w+) (\d+)\n$/.exec(output.toString("utf8", position, start)) ?? [];
    const [bytes, hasContent] = [Number(size), hash && mode === "--batch"];
    const text = hasContent && type === "blob" ? output.toString("utf8", start, start + bytes) : undefined;
    if (hash) objects.set(name, { hash, bytes, text });
    position = hasContent ? start + bytes + 1 : start;
  }
  return objects;
}

function fetchMissing(cwd: string, remote: string, names: readonly string[]): void {
  const wanted = [...new Set([...names.filter((name) => /^[0-9a-f]{40,}$/.test(name)), ...blobsAtPaths(cwd, names)])];
  const listing = ["--objects", "--no-object-names", "--no-walk", "--ignore-missing", "--missing=allow-any", "--stdin"];
  const present = new Set(git(cwd, ["rev-list", ...listing], wanted).split("\n"));
  const missing = wanted.filter((hash) => !present.has(hash));
  const options = ["--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin"];
  if (missing.length > 0)
    git(cwd, ["-c", "fetch.negotiationAlgorithm=noop", "fetch", ...options, "--", remote], missing);
}

/** The hashes behind the names of the form `COMMIT:PATH`, read from trees alone. */
function blobsAtPaths(cwd: string, names: readonly string[]): string[] {
  const byCommit = new Map<string, string[]>();
  for (const name of names) {
    const [, commit, path] = /^([^:]+):(.+)$/s.exec(name) ?? [];
    if (commit && path) byCommit.set(commit, [...(byCommit.get(commit) ?? []), path]);
  }
  return [...byCommit].flatMap(([commit, paths]) => {
    const entries = tryGit(cwd, ["ls-tree", "--full-tree", "--end-of-options", commit, ...paths]) ?? "";
    return Array.from(entries.matchAll(/^\d+ blob (\w+)/gm), ([, blob = ""]) => blob);
  });
}
