import { catFile } from "./objects.ts";
import { GitError, git, tryGit } from "./run.ts";

export interface GitRepository {
  /** The top of the work tree. */
  top: string;
  /** The asked folder's path from the top, ending in `/`, or empty. */
  prefix: string;
  shallow: boolean;
}

const NO_REPOSITORY = /not a git repository|must be run in a work tree|could not be run/;

/** The repository that holds a folder, or undefined when there is none, or no git. One that git can't read is an error. */
export function findRepository(folder: string): GitRepository | undefined {
  try {
    const answer = git(folder, ["rev-parse", "--is-shallow-repository", "--show-toplevel", "--show-prefix"]);
    const [shallow, top, prefix = ""] = answer.toString().split("\n");
    return top ? { top, prefix, shallow: shallow === "true" } : undefined;
  } catch (error) {
    if (error instanceof GitError && NO_REPOSITORY.test(error.message)) return undefined;
    throw error;
  }
}

/** The full hash of the commit that a revision names, or undefined. */
export function resolveCommit(cwd: string, revision: string): string | undefined {
  return tryGit(cwd, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]);
}

/** The text of many blobs through one process. Each name is a hash or `COMMIT:PATH`; what is no blob is left out. */
export function readBlobs(cwd: string, names: Iterable<string>): Map<string, string> {
  const wanted = [...new Set(names)].filter((name) => !/[\r\n]/.test(name));
  const blobs = new Map<string, string>();
  if (wanted.length === 0) return blobs;

  const output = catFile(cwd, "--batch", wanted);
  let position = 0;
  for (const name of wanted) {
    const headerEnd = output.indexOf("\n", position);
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)$/.exec(output.toString("utf8", position, headerEnd)) ?? [];
    position = headerEnd + 1;
    if (size === undefined) continue;
    if (type === "blob") blobs.set(name, output.toString("utf8", position, position + Number(size)));
    position += Number(size) + 1;
  }
  return blobs;
}
