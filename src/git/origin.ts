import { ask } from "./run.ts";

export interface Origin {
  /** Its web address. A CI job's remote holds a token, which is never part of it. */
  url: string;
  /** The remote's default branch. Where the clone doesn't know it, the current one, or else `main`. */
  branch: string;
}

/** Where a folder's repository is hosted, if `origin` says. */
export function findOrigin(folder: string): Origin | undefined {
  const remote = ask(folder, ["config", "--get", "remote.origin.url"]) ?? "";
  const web = /^(https?):\/\/(?:[^/]*@)?([^/]+)\/(.+)$/.exec(remote);
  const ssh = /^ssh:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/(.+)$/.exec(remote) ?? /^[^@/]+@([^/:]+):\/?(.+)$/.exec(remote);
  const url = web ? `${web[1]}://${web[2]}/${web[3]}` : ssh && `https://${ssh[1]}/${ssh[2]}`;
  if (!url || !URL.canParse(url)) return undefined;

  const branchAt = (ref: string): string | undefined => ask(folder, ["symbolic-ref", "--short", ref]);
  const branch = branchAt("refs/remotes/origin/HEAD")?.replace(/^origin\//, "") ?? branchAt("HEAD") ?? "main";
  return { url: url.replace(/(?:\.git)?\/?$/, ""), branch };
}
