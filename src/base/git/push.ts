/** Publishes a folder's uncommitted changes as one commit on a remote branch. HEAD, the index and the files stay as they are. */
import { join } from "node:path";
import type { Folder } from "./repository.ts";
import { git, withScratchFolder } from "./run.ts";

export interface Remote {
  url: string;
  /** The value of the HTTP header. It travels in the environment, so that no command line or message holds it. */
  authorization: string;
}

export interface RemoteCommit {
  hash: string;
  tree: string;
  author: string;
}

/** As `git -c` passes settings on. `GIT_CONFIG_COUNT` would displace the job's own settings, and needs a later git. */
function credentials({ authorization }: Remote): NodeJS.ProcessEnv {
  // The empty value drops a header that the job's checkout has set.
  const settings = `'http.extraHeader=' 'http.extraHeader=Authorization: ${authorization}' 'http.followRedirects=false'`;
  return { GIT_CONFIG_PARAMETERS: `${process.env.GIT_CONFIG_PARAMETERS ?? ""} ${settings}`.trim() };
}

/** HEAD's tree with the folder as it is on the disk. Undefined if that changes nothing. */
export function writeFolderTree({ top, prefix }: Folder): string | undefined {
  const tree = withScratchFolder((scratch) => {
    const run = (...args: string[]): string => git(top, args, undefined, { GIT_INDEX_FILE: join(scratch, "index") });
    run("read-tree", "HEAD");
    run("add", "--all", "--", prefix || ".");
    return run("write-tree");
  });
  return tree === git(top, ["rev-parse", "HEAD^{tree}"]) ? undefined : tree;
}

export function fetchBranch(top: string, remote: Remote, branch: string): RemoteCommit | undefined {
  const [env, ref] = [credentials(remote), `refs/heads/${branch}`];
  if (!git(top, ["ls-remote", "--", remote.url, ref], undefined, env)) return undefined;
  git(top, ["fetch", "--quiet", "--no-tags", "--", remote.url, ref], undefined, env);
  const [hash = "", tree = "", author = ""] = git(top, ["log", "-1", "--format=%H%n%T%n%an", "FETCH_HEAD"]).split("\n");
  return { hash, tree, author };
}

/** Replaces the branch with a child of HEAD, unless somebody has moved it from `expected` meanwhile. */
export function replaceBranch(
  top: string,
  remote: Remote,
  { branch, expected = "" }: { branch: string; expected?: string },
  { tree, author, message }: Omit<RemoteCommit, "hash"> & { message: string },
): void {
  const identity = { GIT_AUTHOR_NAME: author, GIT_COMMITTER_NAME: author, EMAIL: "findings@localhost" };
  const commit = git(top, ["commit-tree", tree, "-p", "HEAD"], message, identity);
  const ref = `refs/heads/${branch}`;
  const options = ["--quiet", "--no-verify", `--force-with-lease=${ref}:${expected}`];
  git(top, ["push", ...options, "--", remote.url, `${commit}:${ref}`], undefined, credentials(remote));
}
