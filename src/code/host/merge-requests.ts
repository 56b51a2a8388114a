/** The merge request from one branch into the branch that a CI job runs on, on GitLab or GitHub. */
import { z } from "zod";
import type { Remote } from "../../base/git/push.ts";
import { UsageError } from "../../base/text/errors.ts";
import { openApi } from "./api.ts";

export interface MergeRequest {
  /** `!12` or `#12`. */
  name: string;
  description: string;
  describe(text: string): Promise<unknown>;
  close(): Promise<unknown>;
}

export interface Project {
  remote: Remote;
  findOpen(): Promise<MergeRequest | undefined>;
  /** Gives its name. */
  open(title: string, description: string): Promise<string>;
}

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

export function openProject(env: NodeJS.ProcessEnv, branch: string): Project {
  const [host, api] = [findDialect(env, branch), openApi(env)];
  if (!api.token)
    throw new UsageError("FINDINGS_TOKEN is not set. It must be able to push a branch and open a merge request.");
  return {
    remote: { url: `${host.repository}.git`, authorization: `Basic ${btoa(`${host.user}:${api.token}`)}` },
    async findOpen() {
      const { data } = await api.read(`${host.requests}?${new URLSearchParams(host.query)}`, z.array(request));
      const own = data.find(({ isFromFork }) => !isFromFork);
      if (!own) return undefined;
      const path = `${host.requests}/${own.number}`;
      return {
        name: `${host.sigil}${own.number}`,
        description: own.description,
        describe: (text) => api.update(path, { [host.descriptionKey]: text }),
        close: () => api.update(path, host.closing),
      };
    },
    async open(title, description) {
      const fields = { title, [host.descriptionKey]: description, ...host.branches };
      const { json } = await api.request("POST", host.requests, fields);
      return `${host.sigil}${request.safeParse(json).data?.number ?? "?"}`;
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
