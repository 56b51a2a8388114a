/** Keeps one merge request open with what `sync` changed. Only its own branch is ever pushed to. */
import { fetchBranch, replaceBranch, writeFolderTree } from "../../base/git/push.ts";
import { findRepository } from "../../base/git/repository.ts";
import { UsageError } from "../../base/text/errors.ts";
import { SYNC_TITLE } from "../../code/fixes/claims.ts";
import { fitToHost } from "../../code/host/api.ts";
import { openProject } from "../../code/host/merge-requests.ts";

const AUTHOR = "findings sync";
const INTRODUCTION =
  "`findings sync` rewrites this branch after each merge. To accept a proposal, run its command here or on a branch of your own.";

/** Call it before `sync` writes. `update` then says what it did. */
export function openSyncRequest(env: NodeJS.ProcessEnv, dir: string): { update(report: string): Promise<string> } {
  const folder = findRepository(dir);
  if (!folder) throw new UsageError(`${dir} is in no git repository, so there is nothing to open a merge request on.`);
  // Each catalogue of a repository has a branch of its own.
  const branch = `${folder.prefix.replace(/\W+/g, "-").replace(/^-/, "") || "findings-"}sync`;
  const project = openProject(env, branch);
  if (writeFolderTree(folder))
    throw new UsageError(`${dir} has uncommitted changes, which would be pushed. Commit them first.`);

  return {
    async update(report) {
      const open = await project.findOpen();
      const tip = fetchBranch(folder.top, project.remote, branch);
      if (open && tip && tip.author !== AUTHOR)
        return `${open.name} holds a commit by ${tip.author}, so it was left as it is.`;
      const tree = writeFolderTree(folder);
      if (!tree) {
        await open?.close();
        return open ? `Closed ${open.name}, since there is nothing left to change.` : "No merge request is needed.";
      }

      const commit = { tree, author: AUTHOR, message: `${SYNC_TITLE}\n` };
      if (tip?.tree !== tree) replaceBranch(folder.top, project.remote, { branch, expected: tip?.hash }, commit);
      const description = fitToHost(INTRODUCTION, report, "sync");
      if (!open) return `Opened ${await project.open(SYNC_TITLE, description)}.`;
      if (open.description.trim() !== description) await open.describe(description);
      return `${open.name} is up to date.`;
    },
  };
}
