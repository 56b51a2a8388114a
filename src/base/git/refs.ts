/** Where a repository's branches and tags point. */
import { resolve } from "node:path";
import { commonAncestor } from "./repository.ts";
import { git, tryGit } from "./run.ts";

/** The files and folders that a commit, a checkout or a tag writes to, in either of git's formats. */
export function refPaths(cwd: string): string[] {
  const names = ["HEAD", "packed-refs", "refs/heads", "refs/tags", "reftable"];
  const paths = tryGit(cwd, ["rev-parse", ...names.flatMap((name) => ["--git-path", name])]);
  return paths?.split("\n").map((path) => resolve(cwd, path)) ?? [];
}

/** Changes when HEAD or a tag does, and not with another branch. */
export function describeHeadAndTags(cwd: string): string {
  return tryGit(cwd, ["show-ref", "--head", "--tags"]) ?? "";
}

/** When each tag was made, in milliseconds since 1970. Empty where there is no repository. */
export function tagTimes(cwd: string): Map<string, number> {
  const listing = tryGit(cwd, ["for-each-ref", "--format=%(refname:lstrip=2) %(creatordate:unix)", "refs/tags"]) ?? "";
  return new Map([...listing.matchAll(/^(\S+) (\d+)$/gm)].map(([, name = "", time]) => [name, Number(time) * 1000]));
}

/** What a default branch is called, where no remote says. */
export const DEFAULT_BRANCHES = ["main", "master", "trunk", "develop"];

/** Whether a commit is on the default branch, and so safe from a squash or a rebase. With a remote, only its branch counts. */
export function hasLanded(cwd: string, commit: string): boolean {
  const listing = git(cwd, ["for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/remotes"]);
  const tips = new Map(Array.from(listing.matchAll(/^(\S+) (\w+)$/gm), ([, ref, tip]) => [ref, tip]));
  const places = /^refs\/remotes\//m.test(listing) ? ["remotes/upstream", "remotes/origin"] : ["heads"];
  const candidates = places.flatMap((place) => ["HEAD", ...DEFAULT_BRANCHES].map((name) => `refs/${place}/${name}`));
  const [tip] = tips.size === 1 ? tips.values() : candidates.flatMap((ref) => tips.get(ref) ?? []);
  return tip !== undefined && commonAncestor(cwd, [commit, tip]) === commit;
}
