import { ask } from "./run.ts";

export interface Origin {
  /** Its web address. A CI job's remote holds a token, which is never part of it. */
  url: string;
  /** The remote's default branch. Where nothing names it, the one that is checked out, or else `main`. */
  branch: string;
}

/** Where a folder's repository is hosted, if `origin` says. */
export function findOrigin(folder: string): Origin | undefined {
  const remote = ask(folder, ["config", "--get", "remote.origin.url"]) ?? "";
  const web = /^(https?):\/\/(?:[^/]*@)?([^/]+)\/(.+)$/.exec(remote);
  const ssh = /^ssh:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/(.+)$/.exec(remote) ?? /^[^@/]+@([^/:]+):\/?(.+)$/.exec(remote);
  const url = web ? `${web[1]}://${web[2]}/${web[3]}` : ssh && `https://${ssh[1]}/${ssh[2]}`;
  if (!url || !URL.canParse(url)) return undefined;

  return { url: url.replace(/(?:\.git)?\/?$/, ""), branch: findBranch(folder) };
}

/** A CI job has a detached head and no `origin/HEAD`, but names branches in its variables. */
function findBranch(folder: string): string {
  const { CI_DEFAULT_BRANCH, GITHUB_BASE_REF, GITHUB_REF } = process.env;
  const onOrigin = ["for-each-ref", "--count=1", "--points-at=HEAD", "--format=%(refname:lstrip=3)"];
  return (
    ask(folder, ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"])?.replace(/^origin\//, "") ||
    CI_DEFAULT_BRANCH ||
    ask(folder, ["symbolic-ref", "--short", "HEAD"]) ||
    GITHUB_BASE_REF ||
    GITHUB_REF?.match(/^refs\/heads\/(.+)/)?.[1] ||
    ask(folder, [...onOrigin, "refs/remotes/origin"]) ||
    "main"
  );
}
