/** Follows citations from HEAD to the disk, or to an editor's unsaved text. */
import { hash } from "node:crypto";
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { TreeChange } from "../../base/git/trees.ts";
import { LIMITS } from "../../base/text/limits.ts";
import type { Checkout } from "../tracing/checkout.ts";
import { isBroken } from "../tracing/drift.ts";
import { targetOf } from "../tracing/target.ts";
import { traceRanges } from "../tracing/trace.ts";
import type { Position } from "./positions.ts";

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
export function followEdits<Key>(
  checkout: Checkout,
  changes: TreeChange[],
  positions: Map<Key, Position>,
): Map<Key, Position> {
  const pin = "before";
  const files = new Map(changes.flatMap(({ after }) => (after ? [[after.path, after.blob]] : [])));
  const target = targetOf(checkout, "after", { files, submodules: [] });
  target.changes.set(pin, changes);

  const changed = new Set(changes.map(({ before }) => before?.path));
  const origins = [...positions].flatMap(([key, { range, isDeleted, ...earlier }]) =>
    range && !isDeleted && changed.has(range.path) ? [{ key, earlier, pin, from: range }] : [],
  );
  const result = new Map(positions);
  for (const [{ key, earlier, from }, trace] of traceRanges(target, origins)) {
    if (trace.state === "unknown") continue;
    const isWorse = earlier.state === "intact" || (earlier.state === "moved" && isBroken(trace));
    const { state, reason } = isWorse ? trace : earlier;
    const range = trace.to ?? trace.near;
    result.set(key, {
      ...earlier,
      state,
      reason,
      range: range ?? { path: from.path, blob: from.blob },
      isDeleted: !range,
    });
  }
  return result;
}
