import { resolveSshAlias, tryGit } from "./run.ts";

export interface Origin {
  /** Its web address. A CI job's remote holds a token, which is never part of it. */
  url: string;
  /** The remote's default branch. Where nothing names it, the one that is checked out, or else `main`. */
  branch: string;
}

/** A public host under a name that serves no pages: `ssh.github.com`, or an alias such as `gitlab.com-work`. */
const PUBLIC_HOST = /(?:^|[._-])(github\.com|gitlab\.com|bitbucket\.org)(?:[_-][\w-]*)?$/i;
const WEB_HOST = /^(?!(?:alt)?ssh\.)[a-z\d.-]+\.[a-z]+$/i;

/** Where a folder's repository is hosted, if `origin` says. */
export function findOrigin(folder: string): Origin | undefined {
  const url = findOriginUrl(folder);
  return url ? { url, branch: findBranch(folder) } : undefined;
}

export function findOriginUrl(folder: string): string | undefined {
  const remote = tryGit(folder, ["config", "--get", "remote.origin.url"]);
  // `get-url` expands a shorthand, but may also swap a true address for a mirror's.
  const url = remote && (toWebUrl(remote) ?? toWebUrl(tryGit(folder, ["remote", "get-url", "origin"]) ?? ""));
  return url && URL.canParse(url) ? url.replace(/(?:\.git)?\/?$/, "") : undefined;
}

function toWebUrl(remote: string): string | undefined {
  const web = /^(https?):\/\/(?:[^/]*@)?([^/]+)\/(.+)$/.exec(remote);
  if (web) return `${web[1]}://${web[2]}/${web[3]}`;
  const [, alias, path] =
    /^ssh:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/(.+)$/.exec(remote) ??
    /^(?:[^@/]+@)?([^/:]+):(?!\/\/)\/?(.+)$/.exec(remote) ??
    [];
  const host = alias && (toWebHost(alias) ?? toWebHost(resolveSshAlias(alias)));
  return host && `https://${host}/${path}`;
}

function toWebHost(name: string): string | undefined {
  return PUBLIC_HOST.exec(name)?.[1]?.toLowerCase() ?? WEB_HOST.exec(name)?.[0];
}

/** A CI job has a detached head and no `origin/HEAD`, but names branches in its variables. */
function findBranch(folder: string): string {
  const { CI_DEFAULT_BRANCH, GITHUB_BASE_REF, GITHUB_REF } = process.env;
  const onOrigin = ["for-each-ref", "--count=1", "--points-at=HEAD", "--format=%(refname:lstrip=3)"];
  return (
    tryGit(folder, ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"])?.replace(/^origin\//, "") ||
    CI_DEFAULT_BRANCH ||
    tryGit(folder, ["symbolic-ref", "--short", "HEAD"]) ||
    GITHUB_BASE_REF ||
    GITHUB_REF?.match(/^refs\/heads\/(.+)/)?.[1] ||
    tryGit(folder, [...onOrigin, "refs/remotes/origin"]) ||
    "main"
  );
}
