/** Requests to GitLab's or GitHub's REST API. */
import { setTimeout } from "node:timers/promises";
import type { z } from "zod";
import { UsageError } from "../../base/text/errors.ts";

/** The token may not do this, as in a pipeline for a fork. */
export class ForbiddenError extends UsageError {}

interface Answer {
  json: unknown;
  headers: Headers;
}

export interface Api {
  isGitLab: boolean;
  /** Empty if the job has none. */
  token: string;
  update(path: string, fields: object): Promise<Answer>;
  request(method: string, path: string, body?: object): Promise<Answer>;
  read<T>(path: string, schema: z.ZodType<T>): Promise<{ data: T; headers: Headers }>;
}

const TIMEOUT_MS = 30_000;
/** A rate limit that lasts longer fails the step, which is cheaper to run again than to keep waiting. */
const RETRY = { times: 2, longestWaitSeconds: 60 };

/** The API of the host whose CI job has these variables. */
export function openApi(env: NodeJS.ProcessEnv): Api {
  const api = env.CI_API_V4_URL || (env.GITHUB_API_URL ?? "");
  const [isGitLab, token] = [Boolean(env.CI_API_V4_URL), env.FINDINGS_TOKEN?.trim() ?? ""];

  /** No message holds the text of an answer or of a failed request, since either could repeat the token. */
  async function request(method: string, path: string, body?: object, retries = RETRY.times): Promise<Answer> {
    const url = api.replace(/\/$/, "") + path;
    const response = await fetch(url, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json", "user-agent": "findings" },
      body: body && JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error) => {
      throw new UsageError(`${method} ${url} got no answer (${error.cause?.code ?? error.name}).`);
    });
    const answer = { json: await response.json().catch(() => undefined), headers: response.headers };
    if (response.ok) return answer;
    const problem = `${method} ${url} was answered with ${response.status}.`;
    if (isRateLimit(response.status, answer)) {
      const seconds = secondsUntilReset(answer.headers);
      if (retries === 0 || seconds > RETRY.longestWaitSeconds)
        throw new UsageError(`${problem} The host's rate limit is reached. Run the job again later.`);
      await setTimeout(seconds * 1000);
      return request(method, path, body, retries - 1);
    }
    if (response.status === 403) throw new ForbiddenError(problem);
    throw new UsageError(`${problem} Check that FINDINGS_TOKEN is current, and can reach this project.`);
  }

  async function read<T>(path: string, schema: z.ZodType<T>): Promise<{ data: T; headers: Headers }> {
    const { json, headers } = await request("GET", path);
    const { data } = schema.safeParse(json);
    if (data === undefined) throw new UsageError(`${api}${path} did not answer as the host's API does.`);
    return { data, headers };
  }

  return {
    isGitLab,
    token,
    request,
    read,
    update: (path, fields) => request(isGitLab ? "PUT" : "PATCH", path, fields),
  };
}

/** GitHub also uses 403, and tells of a secondary limit only in its message. */
function isRateLimit(status: number, { json, headers }: Answer): boolean {
  if (status !== 403) return status === 429;
  const isUsedUp = headers.get("x-ratelimit-remaining") === "0";
  return isUsedUp || headers.has("retry-after") || /rate limit/i.test(JSON.stringify(json));
}

/** Infinite where the host doesn't say. */
function secondsUntilReset(headers: Headers): number {
  const reset = headers.get("x-ratelimit-remaining") === "0" ? headers.get("x-ratelimit-reset") : null;
  const seconds = Number(headers.get("retry-after") ?? Number(reset ?? Number.NaN) - Date.now() / 1000);
  return Number.isNaN(seconds) ? Number.POSITIVE_INFINITY : Math.max(0, seconds);
}

/** GitHub's limit on a comment or a description, in characters. GitLab's is higher. */
const LONGEST_TEXT = 65_536;

/** A command's report under a heading. The notice of a cut comes first, since the cut may fall inside a folded section. */
export function fitToHost(heading: string, report: string, command: string): string {
  const whole = `${heading}\n\n${report}`;
  if (whole.length <= LONGEST_TEXT) return whole;
  const noted = `${heading}\n\nThis report is cut short to fit. \`findings ${command}\` lists all of it.\n\n${report}`;
  return noted.slice(0, noted.lastIndexOf("\n", LONGEST_TEXT)).trimEnd();
}
