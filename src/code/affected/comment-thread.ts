/** The comments of the merge request that a CI job runs for, through GitLab's or GitHub's REST API. */
import { z } from "zod";
import { UsageError } from "../../base/text/errors.ts";
import { ForbiddenError, openApi } from "../host/api.ts";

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
    (spell) =>
      `${spell("comment")} works in a GitLab or GitHub job, and neither CI_API_V4_URL nor GITHUB_API_URL is set.`,
  );
}

function openThread({ name, api, bot, updateMethod, ...paths }: Endpoints, token: string): Thread {
  const { request, read } = openApi(api, token);
  return {
    name,
    self: () =>
      read("/user", account).then(
        ({ data }) => data,
        (error) => {
          if (bot && error instanceof ForbiddenError) return bot;
          throw error;
        },
      ),
    // Pages are counted here: following a `Link` header would send the token to an address that the answer chose.
    async list() {
      const all: Comment[] = [];
      for (let page = 1; ; page++) {
        const { data, headers } = await read(`${paths.comments}?per_page=${PAGE_SIZE}&page=${page}`, comments);
        all.push(...data);
        if (!hasNextPage(headers, data.length)) return all;
      }
    },
    create: (body) => request("POST", paths.comments, { body }),
    update: (id, body) => request(updateMethod, `${paths.comment}/${id}`, { body }),
    remove: (id) => request("DELETE", `${paths.comment}/${id}`),
  };
}

/** GitLab drops the notes that a token may not read after it has cut the page, so a short page need not be the last. */
function hasNextPage(headers: Headers, length: number): boolean {
  return length >= PAGE_SIZE || Boolean(headers.get("x-next-page")) || /rel="next"/.test(headers.get("link") ?? "");
}
