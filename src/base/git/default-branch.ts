import { git } from "./run.ts";

const USUAL_NAMES = ["main", "master", "trunk"];

/** Whether a commit is on the default branch, and so safe from a squash or a rebase. With a remote, only its branch counts. */
export function hasLanded(cwd: string, commit: string): boolean {
  const list = (...args: string[]): string[] =>
    git(cwd, ["for-each-ref", "--format=%(refname)", ...args])
      .toString()
      .split("\n")
      .filter(Boolean);
  const refs = list("refs/heads", "refs/remotes");
  const places = refs.some((ref) => ref.startsWith("refs/remotes/"))
    ? ["remotes/upstream", "remotes/origin"]
    : ["heads"];
  const candidates = places.flatMap((place) => ["HEAD", ...USUAL_NAMES].map((name) => `refs/${place}/${name}`));
  const branch = refs.length === 1 ? refs[0] : candidates.find((ref) => refs.includes(ref));
  return branch !== undefined && list("--contains", commit, branch).length > 0;
}
