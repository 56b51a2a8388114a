/** Keeps one comment on a merge request up to date. */
import { ForbiddenError, fitToHost } from "../host/api.ts";
import { findThreads, type Thread } from "./comment-thread.ts";
import type { Impact } from "./impact.ts";

export interface CommentOutcome {
  /** False when the merge request may show an old comment, or lack one. */
  isCurrent: boolean;
  message: string;
}

/**
 * Posts `report`, or removes the comment when the change touches nothing.
 * A pipeline for a fork gets no token or a read-only one, and must not fail for it.
 */
export async function syncComment(
  env: NodeJS.ProcessEnv,
  { findings, decisions, claims, changes, checkout }: Impact,
  report: string,
): Promise<CommentOutcome[]> {
  const token = env.FINDINGS_TOKEN?.trim() ?? "";
  const threads = findThreads(env, token);
  if (threads.length === 0) return [{ isCurrent: true, message: "This job has no merge request to comment on." }];
  if (!token) return [{ isCurrent: false, message: "No comment was written, because FINDINGS_TOKEN is not set." }];

  const markdown = findings.length + decisions.length + claims.length + changes.length > 0 ? report : undefined;
  // Each catalogue of a repository has a comment of its own.
  const marker = `<!-- findings affected ${encodeURI(`/${checkout.cataloguePrefix ?? ""}`)} -->`;
  const outcomes: CommentOutcome[] = [];
  for (const thread of threads) {
    try {
      outcomes.push({ isCurrent: true, message: await syncThread(thread, marker, markdown) });
    } catch (error) {
      if (!(error instanceof ForbiddenError)) throw error;
      const cause = "The token may be read-only, as it is for a fork.";
      outcomes.push({ isCurrent: false, message: `No comment was written. ${error.message} ${cause}` });
    }
  }
  return outcomes;
}

async function syncThread(thread: Thread, marker: string, markdown: string | undefined): Promise<string> {
  const self = await thread.self();
  // Someone who copies our comment copies its marker too.
  const ours = (await thread.list()).filter(({ author, body }) => author === self && body.startsWith(marker));
  const [first, ...extra] = ours.sort((a, b) => a.id - b.id);
  for (const { id } of markdown ? extra : ours) await thread.remove(id);
  if (!markdown) return first ? `Removed the comment on ${thread.name}.` : `${thread.name} needs no comment.`;

  const body = fitToHost(marker, markdown.trim(), "affected");
  if (first?.body.trim() === body) return `The comment on ${thread.name} is up to date.`;
  await (first ? thread.update(first.id, body) : thread.create(body));
  return `${first ? "Updated the comment" : "Commented"} on ${thread.name}.`;
}
