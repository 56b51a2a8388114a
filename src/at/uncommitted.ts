/** Follows citations from HEAD to the disk, or to an editor's unsaved text. */
import { hash } from "node:crypto";
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { TreeChange } from "../git/trees.ts";
import { LIMITS } from "../text/limits.ts";
import type { Checkout } from "../tracing/checkout.ts";
import { isBroken } from "../tracing/drift.ts";
import { targetOf } from "../tracing/target.ts";
import { traceRanges } from "../tracing/trace.ts";
import type { Position } from "./committed.ts";

/** Undefined for what is missing, too large or no plain file. A link is never followed. */
export function readWorkingFile(top: string, path: string): string | undefined {
  const file = join(top, path);
  const stats = existsSync(file) ? lstatSync(file) : undefined;
  return stats?.isFile() && stats.size <= LIMITS.sourceBytes ? readFileSync(file, "utf8") : undefined;
}

/** The hash that git would give this text. */
export function blobOf(text: string): string {
  return hash("sha1", `blob ${Buffer.byteLength(text)}\0${text}`);
}

/** Carries positions across changes that are in no commit. `checkout.texts` holds the blobs that git lacks. */
export function followEdits(checkout: Checkout, changes: TreeChange[], positions: readonly Position[]): Position[] {
  const changed = new Set(changes.map(({ before }) => before?.path));
  const pin = "HEAD";
  const origins = positions.map(({ range, isDeleted }) =>
    range && !isDeleted && changed.has(range.path) ? { pin, from: range } : undefined,
  );
  const files = new Map(changes.flatMap(({ after }) => (after ? [[after.path, after.blob]] : [])));
  const target = targetOf(checkout, "uncommitted", files);
  target.changes.set(pin, changes);
  const traces = traceRanges(
    target,
    origins.filter((origin) => origin !== undefined),
  );

  return positions.map((position, index) => {
    const origin = origins[index];
    const trace = origin && traces.get(origin);
    if (!trace) return position;
    const isNewer = position.state === "intact" || (position.state === "moved" && isBroken(trace));
    const { state, reason } = isNewer && trace.state !== "intact" ? trace : position;
    const range = trace.to ?? trace.near;
    if (trace.state === "unknown") return { state, reason, range: origin.from };
    return { state, reason, range: range ?? { path: origin.from.path, blob: origin.from.blob }, isDeleted: !range };
  });
}
