/** Keeps one merge request open with what `sync` changed, on GitLab or GitHub. Only its own branch is ever pushed to. */
import { z } from "zod";
import { fetchBranch, replaceBranch, writeFolderTree } from "../../base/git/push.ts";
import { findRepository } from "../../base/git/repository.ts";
import { UsageError } from "../../base/text/errors.ts";
import { SYNC_TITLE } from "../fixes/claims.ts";
import { fitToHost, openApi } from "./api.ts";

const AUTHOR = "findings sync";
const INTRODUCTION =
  "`findings sync` rewrites this branch after each merge. To accept a proposal, run its command here or on a branch of your own.";

/** What differs between the two APIs. */
interface Dialect {
  requests: string;
  repository: string;
  user: string;
  sigil: string;
  query: Record<string, string>;
  branches: object;
  descriptionKey: string;
  closing: object;
}

const request = z
  .object({
    iid: z.number().optional(),
    number: z.number().optional(),
    description: z.string().nullish(),
    body: z.string().nullish(),
    source_project_id: z.number().nullish(),
    target_project_id: z.number().nullish(),
  })
  .transform((each) => ({
    number: each.iid ?? each.number,
    description: each.description ?? each.body ?? "",
    isFromFork: each.source_project_id !== each.target_project_id,
  }));

/** Call it before `sync` writes. `update` then says what it did. */
export function openSyncRequest(env: NodeJS.ProcessEnv, dir: string): { update(report: string): Promise<string> } {
  const folder = findRepository(dir);
  if (!folder) throw new UsageError(`${dir} is in no git repository, so there is nothing to open a merge request on.`);
  // Each catalogue of a repository has a branch of its own.
  const branch = `${folder.prefix.replace(/\W+/g, "-").replace(/^-/, "") || "findings-"}sync`;
  const [host, api] = [findDialect(env, branch), openApi(env)];
  if (!api.token)
    throw new UsageError("FINDINGS_TOKEN is not set. It must be able to push a branch and open a merge request.");
  if (writeFolderTree(folder))
    throw new UsageError(`${dir} has uncommitted changes, which would be pushed. Commit them first.`);
  const remote = { url: `${host.repository}.git`, authorization: `Basic ${btoa(`${host.user}:${api.token}`)}` };

  return {
    async update(report) {
      const { data } = await api.read(`${host.requests}?${new URLSearchParams(host.query)}`, z.array(request));
      const open = data.find(({ isFromFork }) => !isFromFork);
      const [name, path] = [`${host.sigil}${open?.number}`, `${host.requests}/${open?.number}`];
      const tip = fetchBranch(folder.top, remote, branch);
      if (open && tip && tip.author !== AUTHOR)
        return `${name} holds a commit by ${tip.author}, so it was left as it is.`;
      const tree = writeFolderTree(folder);
      if (!tree) {
        if (open) await api.update(path, host.closing);
        return open ? `Closed ${name}, since there is nothing left to change.` : "No merge request is needed.";
      }

      const commit = { tree, author: AUTHOR, message: `${SYNC_TITLE}\n` };
      if (tip?.tree !== tree) replaceBranch(folder.top, remote, { branch, expected: tip?.hash }, commit);
      const description = fitToHost(INTRODUCTION, report, "sync");
      const fields = { [host.descriptionKey]: description };
      if (open) {
        if (open.description.trim() !== description) await api.update(path, fields);
        return `${name} is up to date.`;
      }
      const { json } = await api.request("POST", host.requests, { title: SYNC_TITLE, ...fields, ...host.branches });
      return `Opened ${host.sigil}${request.safeParse(json).data?.number ?? "?"}.`;
    },
  };
}

function findDialect(env: NodeJS.ProcessEnv, branch: string): Dialect {
  const target = env.CI_API_V4_URL ? env.CI_COMMIT_BRANCH : /^refs\/heads\/(.+)/.exec(env.GITHUB_REF ?? "")?.[1];
  if (!target || target === branch)
    throw new UsageError((spell) => `${spell("mergeRequest")} works in a GitLab or GitHub job on the default branch.`);
  if (env.CI_API_V4_URL) {
    const branches = { source_branch: branch, target_branch: target };
    return {
      requests: `/projects/${env.CI_PROJECT_ID}/merge_requests`,
      repository: `${env.CI_SERVER_URL}/${env.CI_PROJECT_PATH}`,
      user: "oauth2",
      sigil: "!",
      query: { state: "opened", ...branches },
      branches: { ...branches, remove_source_branch: true },
      descriptionKey: "description",
      closing: { state_event: "close" },
    };
  }
  return {
    requests: `/repos/${env.GITHUB_REPOSITORY}/pulls`,
    repository: `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}`,
    user: "x-access-token",
    sigil: "#",
    query: { state: "open", head: `${env.GITHUB_REPOSITORY?.split("/")[0]}:${branch}`, base: target },
    branches: { head: branch, base: target },
    descriptionKey: "body",
    closing: { state: "closed" },
  };
}
