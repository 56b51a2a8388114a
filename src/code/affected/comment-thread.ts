/** The comments of the merge request that a CI job runs for, through GitLab's or GitHub's REST API. */
import { z } from "zod";
import { UsageError } from "../../base/text/errors.ts";

export interface Comment {
  id: number;
  body: string;
  author?: string;
}

export interface Thread {
  /** `!12` or `#12`. */
  name: string;
  /** The account that the token belongs to. */
  self(): Promise<string>;
  list(): Promise<Comment[]>;
  create(body: string): Promise<unknown>;
  update(id: number, body: string): Promise<unknown>;
  remove(id: number): Promise<unknown>;
}

/** The token may not do this, as in a pipeline for a fork. */
export class ForbiddenError extends UsageError {}

interface Endpoints {
  name: string;
  api: string;
  /** Paths under `api`: of all the comments, and of the folder in which each has its id. */
  comments: string;
  comment: string;
  updateMethod: "PUT" | "PATCH";
  /** Who writes, when the token belongs to no user. */
  bot?: string;
}

const PAGE_SIZE = 100;
const TIMEOUT_MS = 30_000;

const account = z
  .object({ username: z.string().nullish(), login: z.string().nullish() })
  .transform(({ username, login }) => username ?? login ?? "");
const comments = z.array(
  z
    .object({ id: z.number(), body: z.string().nullish(), author: account.nullish(), user: account.nullish() })
    .transform(
      ({ id, body, author, user }): Comment => ({ id, body: body ?? "", author: author ?? user ?? undefined }),
    ),
);

/** None in a job that runs for no merge request. A GitLab branch can have several. */
export function findThreads(env: NodeJS.ProcessEnv, token: string): Thread[] {
  return findEndpoints(env).map((endpoints) => openThread(endpoints, token));
}

function findEndpoints(env: NodeJS.ProcessEnv): Endpoints[] {
  if (env.CI_API_V4_URL) {
    const api = env.CI_API_V4_URL;
    const references = env.CI_MERGE_REQUEST_IID
      ? `${env.CI_MERGE_REQUEST_PROJECT_ID}!${env.CI_MERGE_REQUEST_IID}`
      : (env.CI_OPEN_MERGE_REQUESTS ?? "");
    return Array.from(references.matchAll(/([^,!]+)!(\d+)/g), ([, project = "", number]) => {
      const notes = `/projects/${encodeURIComponent(project)}/merge_requests/${number}/notes`;
      return { name: `!${number}`, api, comments: notes, comment: notes, updateMethod: "PUT" };
    });
  }
  if (env.GITHUB_API_URL) {
    const number = /^refs\/pull\/(\d+)\//.exec(env.GITHUB_REF ?? "")?.[1];
    if (!number) return [];
    const issues = `/repos/${env.GITHUB_REPOSITORY}/issues`;
    const paths = { comments: `${issues}/${number}/comments`, comment: `${issues}/comments` };
    return [
      { name: `#${number}`, api: env.GITHUB_API_URL, ...paths, updateMethod: "PATCH", bot: "github-actions[bot]" },
    ];
  }
  throw new UsageError(
    "--comment works in a GitLab or GitHub job, and neither CI_API_V4_URL nor GITHUB_API_URL is set.",
  );
}

function openThread({ name, api, bot, updateMethod, ...paths }: Endpoints, token: string): Thread {
  /** No message holds the text of an answer or of a failed request, since either could repeat the token. */
  async function request(method: string, path: string, body?: string): Promise<unknown> {
    const url = api.replace(/\/$/, "") + path;
    const response = await fetch(url, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json", "user-agent": "findings" },
      body: body === undefined ? undefined : JSON.stringify({ body }),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error) => {
      throw new UsageError(`${method} ${url} got no answer (${error.cause?.code ?? error.name}).`);
    });
    const answer = await response.json().catch(() => undefined);
    if (response.ok) return answer;
    const problem = `${method} ${url} was answered with ${response.status}.`;
    if (response.status === 403) throw new ForbiddenError(problem);
    throw new UsageError(`${problem} Check that FINDINGS_TOKEN is current, and can reach this project.`);
  }

  async function read<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    const { data } = schema.safeParse(await request("GET", path));
    if (data === undefined) throw new UsageError(`${api}${path} did not answer as the host's API does.`);
    return data;
  }

  return {
    name,
    self: () =>
      read("/user", account).catch((error) => {
        if (bot && error instanceof ForbiddenError) return bot;
        throw error;
      }),
    // Pages are counted here: following a `Link` header would send the token to an address that the answer chose.
    async list() {
      const all: Comment[] = [];
      for (let page = 1; ; page++) {
        const batch = await read(`${paths.comments}?per_page=${PAGE_SIZE}&page=${page}`, comments);
        all.push(...batch);
        if (batch.length < PAGE_SIZE) return all;
      }
    },
    create: (body) => request("POST", paths.comments, body),
    update: (id, body) => request(updateMethod, `${paths.comment}/${id}`, body),
    remove: (id) => request("DELETE", `${paths.comment}/${id}`),
  };
}
