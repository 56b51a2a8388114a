/** Keeps one comment up to date on the merge request that a CI job runs for. */
import { z } from "zod";
import { UsageError } from "../../base/text/errors.ts";
import type { Impact } from "../affected/impact.ts";
import { type Api, ForbiddenError, fitToHost, openApi } from "./api.ts";

export interface CommentOutcome {
  /** False when the merge request may show an old comment, or lack one. */
  isCurrent: boolean;
  message: string;
}

interface Thread {
  /** `!12` or `#12`. */
  name: string;
  /** Paths in the API: of all its comments, and of the folder in which each has its id. */
  list: string;
  folder: string;
}

const PAGE_SIZE = 100;

const account = z
  .object({ username: z.string().nullish(), login: z.string().nullish() })
  .transform(({ username, login }) => username ?? login ?? "");
const comment = z
  .object({ id: z.number(), body: z.string().nullish(), author: account.nullish(), user: account.nullish() })
  .transform(({ id, body, author, user }) => ({ id, body: body ?? "", author: author ?? user }));

/**
 * Posts `report`, or removes the comment when the change touches nothing.
 * A pipeline for a fork gets no token or a read-only one, and must not fail for it.
 */
export async function syncComment(env: NodeJS.ProcessEnv, impact: Impact, report: string): Promise<CommentOutcome[]> {
  const [threads, api] = [findThreads(env), openApi(env)];
  if (threads.length === 0) return [{ isCurrent: true, message: "This job has no merge request to comment on." }];
  if (!api.token) return [{ isCurrent: false, message: "No comment was written, because FINDINGS_TOKEN is not set." }];

  const { findings, decisions, claims, changes, checkout } = impact;
  // Each catalogue of a repository has a comment of its own.
  const marker = `<!-- findings affected ${encodeURI(`/${checkout.cataloguePrefix ?? ""}`)} -->`;
  const isNeeded = findings.length + decisions.length + claims.length + changes.length > 0;
  const body = isNeeded ? fitToHost(marker, report.trim(), "affected") : undefined;
  const outcomes: CommentOutcome[] = [];
  for (const thread of threads) {
    try {
      outcomes.push({ isCurrent: true, message: await syncThread(api, thread, marker, body) });
    } catch (error) {
      if (!(error instanceof ForbiddenError)) throw error;
      const cause = "The token may be read-only, as it is for a fork.";
      outcomes.push({ isCurrent: false, message: `No comment was written. ${error.message} ${cause}` });
    }
  }
  return outcomes;
}

/** None in a job that runs for no merge request. A GitLab branch can have several. */
function findThreads(env: NodeJS.ProcessEnv): Thread[] {
  if (env.CI_API_V4_URL) {
    const own = env.CI_MERGE_REQUEST_IID && `${env.CI_MERGE_REQUEST_PROJECT_ID}!${env.CI_MERGE_REQUEST_IID}`;
    const references = (own || env.CI_OPEN_MERGE_REQUESTS || "").matchAll(/([^,!]+)!(\d+)/g);
    return Array.from(references, ([, project = "", number]) => {
      const notes = `/projects/${encodeURIComponent(project)}/merge_requests/${number}/notes`;
      return { name: `!${number}`, list: notes, folder: notes };
    });
  }
  if (env.GITHUB_API_URL) {
    const number = /^refs\/pull\/(\d+)\//.exec(env.GITHUB_REF ?? "")?.[1];
    const issues = `/repos/${env.GITHUB_REPOSITORY}/issues`;
    return number ? [{ name: `#${number}`, list: `${issues}/${number}/comments`, folder: `${issues}/comments` }] : [];
  }
  const problem = "works in a GitLab or GitHub job, and neither CI_API_V4_URL nor GITHUB_API_URL is set.";
  throw new UsageError((spell) => `${spell("comment")} ${problem}`);
}

async function syncThread(api: Api, { name, list, folder }: Thread, marker: string, body?: string): Promise<string> {
  const self = await findOwnAccount(api);
  // Someone who copies our comment copies its marker too.
  const ours = (await listComments(api, list)).filter((each) => each.author === self && each.body.startsWith(marker));
  const [first, ...extra] = ours.sort((a, b) => a.id - b.id);
  for (const { id } of body ? extra : ours) await api.request("DELETE", `${folder}/${id}`);
  if (!body) return first ? `Removed the comment on ${name}.` : `${name} needs no comment.`;

  if (first?.body.trim() === body) return `The comment on ${name} is up to date.`;
  await (first ? api.update(`${folder}/${first.id}`, { body }) : api.request("POST", list, { body }));
  return `${first ? "Updated the comment" : "Commented"} on ${name}.`;
}

async function findOwnAccount(api: Api): Promise<string> {
  try {
    return (await api.read("/user", account)).data;
  } catch (error) {
    // A GitHub job's own token belongs to no user.
    if (!api.isGitLab && error instanceof ForbiddenError) return "github-actions[bot]";
    throw error;
  }
}

/** Pages are counted here: following a `Link` header would send the token to an address that the answer chose. */
async function listComments(api: Api, path: string, page = 1): Promise<z.output<typeof comment>[]> {
  const { data, headers } = await api.read(`${path}?per_page=${PAGE_SIZE}&page=${page}`, z.array(comment));
  // GitLab drops the notes that a token may not read after it has cut the page, so a short page need not be the last.
  const hasMore = data.length >= PAGE_SIZE || headers.get("x-next-page") || headers.get("link")?.includes('rel="next"');
  return hasMore ? [...data, ...(await listComments(api, path, page + 1))] : data;
}
