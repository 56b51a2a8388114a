/** From a path as an editor or a shell gives it to a place in a repository. */
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { UsageError } from "../../base/text/errors.ts";
import type { Checkout } from "../tracing/checkout.ts";
import type { Place } from "../tracing/source-text.ts";

/** `a.ts`, `a.ts:10`, `a.ts:10-20`, a compiler's `a.ts:10:5`, or a code host's `a.ts#L10-L20`. */
export function parsePlace(typed: string): Place {
  const [, path = typed, start, end = start] =
    /^(.+?)(?::L?|#L)(\d+)(?:(?:[-–]|\.\.)L?(\d+)|:\d+)?:?$/s.exec(typed) ?? [];
  if (start !== undefined) return { path, start: Number(start), end: Number(end) };
  if (/:[^/\\]*$/.test(typed) && !existsSync(typed))
    throw new UsageError(`"${typed}" is not a place. Write PATH, PATH:LINE or PATH:LINE-LINE.`);
  return { path };
}

interface InCheckout {
  checkout: Checkout;
  path: string;
}

/** The innermost checkout that holds a path, and the path from its top, which is empty for the top itself. */
export function innermostCheckout(checkouts: readonly Checkout[], typed: string): InCheckout | undefined {
  const real = withoutLinks(resolve(typed));
  const [innermost] = checkouts
    .toReversed()
    .map((checkout) => ({ checkout, path: relative(checkout.top, real).split(sep).join("/") }))
    .filter(({ path }) => !isAbsolute(path) && !/^\.\.(?:\/|$)/.test(path))
    .sort((a, b) => a.path.length - b.path.length);
  return innermost;
}

/** The same for a path that must lie in one. */
export function findInCheckouts(checkouts: readonly Checkout[], typed: string): InCheckout {
  const innermost = innermostCheckout(checkouts, typed);
  if (innermost) return innermost;
  const tops = checkouts.map(({ top }) => top).join(" and ");
  throw new UsageError(
    (spell) =>
      `${typed} lies outside ${tops}. If it is in a clone of the cited code, name that with ${spell("repos")}.`,
  );
}

/** Like `realpath`, for a file that need not exist, and whose accents may be composed the other way. */
export function withoutLinks(path: string): string {
  if (existsSync(path) || path === dirname(path)) return realpathSync.native(path);
  const [folder, name] = [withoutLinks(dirname(path)), basename(path)];
  const spelt = ["NFC", "NFD"].map((form) => join(folder, name.normalize(form))).find((each) => existsSync(each));
  return spelt ? realpathSync.native(spelt) : join(folder, name);
}

/** Whether `path` is `outer` or lies in it. Both are from the top, and may end in a slash. */
export function isWithin(path: string, outer: string): boolean {
  if (!path.startsWith(outer)) return false;
  return outer === "" || path === outer || outer.endsWith("/") || path[outer.length] === "/";
}

/** Whether two places share a line, or one is a file or folder that holds the other. */
export function overlap(a: Place, b: Place): boolean {
  if (!a.start || !b.start) return isWithin(a.path, b.path) || isWithin(b.path, a.path);
  return a.path === b.path && a.start <= (b.end ?? b.start) && b.start <= (a.end ?? a.start);
}
