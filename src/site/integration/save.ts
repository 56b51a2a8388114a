/** `dev`: lets pages save a meeting's outcome or a new finding. No other request changes a file. */
import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import type { Connect } from "vite";
import { z } from "zod";
import { createRecord } from "../../authoring/filing/create-record.ts";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import { applyOutcome } from "../../triage/apply/apply.ts";
import { readOutcome } from "../../triage/apply/read-outcome.ts";
import { isLoopbackName, SAVE_PATHS, TOKEN_HEADER } from "../save-request.ts";

const LARGEST_REQUEST = 4_000_000;
const LOOPBACK_ADDRESS = /^(?:::1|(?:::ffff:)?127(?:\.\d+){3})$/;

export interface SaveOptions {
  dir: string;
  base: string;
  repo?: string[];
  /** A secret that this server has put in its pages. */
  token: string;
}

const newFinding = z.object({
  area: z.string(),
  title: z.string(),
  fields: z.record(z.string(), z.unknown()),
  body: z.string(),
});

export function acceptSaves({ dir, base, repo, token }: SaveOptions): Connect.NextHandleFunction {
  const savers = new Map<string | undefined, (text: string) => Promise<unknown>>([
    [
      base + SAVE_PATHS.meeting,
      (text) => applyOutcome({ dir, outcome: readOutcome({ file: "the page", text }), repo }),
    ],
    [base + SAVE_PATHS.finding, (text) => createRecord({ ...newFinding.parse(JSON.parse(text)), dir, repos: repo })],
  ]);
  return async (request, response, next) => {
    const save = savers.get(request.originalUrl);
    if (!save) return next();
    const answer = (status: number, body: unknown): void => {
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    };
    const refusal = refusalOf(request, token);
    if (refusal) return answer(403, { error: refusal });
    try {
      answer(200, await save(await text(request)));
    } catch (error) {
      if (error instanceof UsageError || error instanceof CatalogueError) answer(422, { error: error.message });
      else next(error);
    }
  };
}

export function refusalOf(
  { method, headers, socket }: Pick<IncomingMessage, "method" | "headers" | "socket">,
  token: string,
): string | undefined {
  // HTTP/2 names the host in a header of its own.
  const host = String(headers.host ?? headers[":authority"]);
  // With `--host 0.0.0.0`, or behind a proxy, others may read the pages, and so the token.
  const isLocal =
    LOOPBACK_ADDRESS.test(socket.remoteAddress ?? "") && !headers.forwarded && !headers["x-forwarded-for"];
  // Another site can point its own name at 127.0.0.1, and the browser then takes us for that site.
  if (!isLocal || !isLoopbackName(host.replace(/:\d+$/, "")))
    return "Only a browser on the machine that runs `findings dev` can save, at localhost. Download the file.";
  // A browser lets any page send a request here, but doesn't let it lie about its origin.
  if (method !== "POST" || ![`http://${host}`, `https://${host}`].includes(headers.origin ?? ""))
    return "Only the site's own pages can save.";
  if (headers[TOKEN_HEADER] !== token) return "This page is from an earlier run of `findings dev`. Reload it.";
  if (!(Number(headers["content-length"]) <= LARGEST_REQUEST)) return "It is too large. Download the file.";
  return undefined;
}
