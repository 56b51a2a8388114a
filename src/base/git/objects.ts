/** Reads objects in bulk. A partial clone would fetch each missing one by itself, so those are fetched together first. */
import { UsageError } from "../text/errors.ts";
import { git, tryGit } from "./run.ts";

/** The remote that a clone made with `--filter` gets its missing objects from. */
export function promisorRemote(cwd: string): string | undefined {
  const settings = tryGit(cwd, ["config", "--type=bool", "--get-regexp", String.raw`^remote\..*\.promisor$`]);
  return /^remote\.(.+)\.promisor true$/m.exec(settings ?? "")?.[1];
}

/** What `git cat-file` prints for these names. */
export function catFile(cwd: string, mode: "--batch" | "--batch-check", names: readonly string[]): Buffer {
  const run = (env?: NodeJS.ProcessEnv): Buffer =>
    git(cwd, ["cat-file", mode, "--buffer"], `${names.join("\n")}\n`, env);
  let output: Buffer | undefined;
  try {
    output = run({ GIT_NO_LAZY_FETCH: "1" });
    if (!output.includes(" missing\n")) return output;
  } catch (error) {
    // Some versions of git stop at an object that they may not fetch, where others call it missing.
    if (!(error instanceof UsageError)) throw error;
  }
  const remote = promisorRemote(cwd);
  if (remote) fetchMissing(cwd, remote, names);
  return remote || !output ? run() : output;
}

function fetchMissing(cwd: string, remote: string, names: readonly string[]): void {
  const wanted = new Set([...names.filter((name) => /^[0-9a-f]{40,}$/.test(name)), ...blobsAtPaths(cwd, names)]);
  const listing = [
    "rev-list",
    "--objects",
    "--no-object-names",
    "--no-walk",
    "--ignore-missing",
    "--missing=allow-any",
  ];
  for (const hash of git(cwd, [...listing, "--stdin"], [...wanted, ""].join("\n"))
    .toString()
    .split("\n"))
    wanted.delete(hash);
  if (wanted.size === 0) return;

  const options = ["--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin"];
  git(cwd, ["-c", "fetch.negotiationAlgorithm=noop", "fetch", ...options, "--", remote], [...wanted, ""].join("\n"));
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
