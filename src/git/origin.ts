import { findRepository } from "./repository.ts";
import { ask } from "./run.ts";

export interface Origin {
  host: string;
  /** `group/project`. */
  project: string;
  /** The remote's default branch, or `main` where the clone doesn't know it. */
  branch: string;
  /** The folder's path from the top of the repository. */
  prefix: string;
}

/** Where a folder's repository is hosted. A CI job's remote holds a token, which is never part of the answer. */
export function findOrigin(folder: string): Origin | undefined {
  const remote = ask(folder, ["remote", "get-url", "origin"]) ?? "";
  const [, host, project] = /^(?:\w+:\/\/)?(?:[^/]*@)?([\w.-]+)(?::\d+\/|[:/])(.+?)(?:\.git)?\/?$/.exec(remote) ?? [];
  if (!host || !project) return undefined;
  const branch =
    ask(folder, ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"])?.replace(/^origin\//, "") ?? "main";
  return { host, project, branch, prefix: findRepository(folder)?.prefix ?? "" };
}
