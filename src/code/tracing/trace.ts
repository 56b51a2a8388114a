/** Follows ranges from their pins to one commit: first the file, then the lines in it, then into other files. */

import { count } from "../../../schema/wording.ts";
import type { FileVersion } from "../../base/git/trees.ts";
import type { Citation } from "../../catalogue/model/cite.ts";
import { readSources, type Sources, shortHash } from "./checkout.ts";
import { type DiffLine, describeEdit } from "./edited-block.ts";
import { followBlock, isReplacedInPlace } from "./follow-block.ts";
import { findNearbyEdit, type NearbyEdit } from "./nearby.ts";
import { type CitedBlock, findElsewhere, findOtherCopies, type Match } from "./other-files.ts";
import { addedBeside, findRenames, followRenames, type Rename } from "./renames.ts";
import { isDistinctive } from "./source-text.ts";
import type { Target } from "./target.ts";

export const DRIFT_STATES = ["intact", "moved", "changed", "gone", "unknown"] as const;

export type DriftState = (typeof DRIFT_STATES)[number];

/** Lines of a file in git, with the path from the top of the repository. No numbers: the whole file or folder. */
export type CodeRange = FileVersion & Pick<Citation, "start" | "end">;

export interface Trace {
  state: DriftState;
  reason: string;
  /** At the pin. */
  from?: CodeRange;
  /** The same text at the target, when it is intact or moved. */
  to?: CodeRange;
  /** What is in its place at the target, when it is changed or gone. A hint, never a fact to rewrite by. */
  near?: CodeRange;
  diff?: DiffLine[];
  /** For lines that are intact, or moved within their file or along with it. */
  nearby?: NearbyEdit;
  /** It lies in a submodule that is not at hand. */
  lacks?: "clone";
}

/** `pin` is a full hash. */
export type Pinned<What> = What & { pin: string };

const EDITS = {
  edited: { state: "changed", reason: "The lines were edited." },
  replaced: { state: "changed", reason: "The lines were replaced." },
  ambiguous: {
    state: "changed",
    reason: "The same text stands there more than once, and nothing tells which is meant.",
  },
  deleted: { state: "gone", reason: "The lines were deleted." },
} as const;

export const PLACES = {
  same: { state: "intact", reason: "The lines are as they were." },
  shifted: { state: "moved", reason: "The lines moved in their file." },
  renamed: { state: "moved", reason: "The file was renamed." },
} as const;

export const unknown = (reason: string): Trace => ({ state: "unknown", reason });

/** One trace for each range, which must exist at its pin. */
export function traceRanges<Origin extends Pinned<{ from: CodeRange }>>(target: Target, origins: readonly Origin[]) {
  const missing = origins.flatMap(({ pin, from }) => (target.files.has(from.path) ? [] : [{ pin, blob: from.blob }]));
  const renamesFor = findRenames(target, missing);
  const files = origins.map((origin) => {
    const renames = renamesFor(origin.pin, origin.from.blob);
    return { origin, renames, current: currentFile(target, renames, origin.from.path) };
  });
  // Uncommitted code has no history.
  const unmatched = target.checkout.texts ? [] : files.filter(({ origin, current }) => origin.from.start && !current);
  const renamedLongAgo = followRenames(
    target,
    unmatched.map(({ origin }) => origin.from.path),
  );
  for (const file of unmatched) file.current = renamedLongAgo.get(file.origin.from.path);
  const versions = files.flatMap(({ origin: { from }, current }) => (from.start ? [from, current ?? from] : []));
  const texts = readSources(target.checkout, versions);

  const traces = new Map<Origin, Trace>();
  const renamed: (CitedBlock & { origin: Origin; to: CodeRange; renames: Rename[] })[] = [];
  const removed: (CitedBlock & { origin: Origin; trace: Trace })[] = [];
  for (const { origin, renames, current } of files) {
    const { pin, from } = origin;
    const trace = from.start ? traceLines(pin, from, current, texts) : traceWhole(target, origin, renames, current);
    traces.set(origin, trace);
    const text = texts(from);
    if (!from.start || !text) continue;

    const block = {
      origin,
      pin,
      file: from,
      start: from.start,
      text,
      lines: text.lines.slice(from.start - 1, from.end),
    };
    if (trace.to && trace.to.path !== from.path) renamed.push({ ...block, to: trace.to, renames });
    if (hasLeftItsFile(trace, from, texts) && isDistinctive(block.lines)) removed.push({ ...block, trace });
  }

  for (const [{ origin, to }, [copy]] of findOtherCopies(target, renamed)) {
    const reason = `The file became both ${to.path} and ${copy}, and each holds these lines.`;
    if (copy) traces.set(origin, { state: "changed", reason, near: to });
  }
  for (const [{ origin, trace }, matches] of findElsewhere(target, removed))
    traces.set(origin, traceElsewhere(trace, matches));
  for (const [{ from }, trace] of traces) trace.from = from;
  return traces;
}

/** What a file of the pin is at the target, under the same name or a new one. */
function currentFile({ files }: Target, renames: Rename[], path: string): FileVersion | undefined {
  const blob = files.get(path);
  return blob ? { path, blob } : renames.find(({ before }) => before.path === path)?.after;
}

function traceWhole(
  target: Target,
  { pin, from }: Pinned<{ from: CodeRange }>,
  renames: Rename[],
  current?: FileVersion,
): Trace {
  if (current?.path === from.path) return { state: "intact", reason: "The file is still there.", to: current };
  if (current) {
    const hasCopy = addedBeside(target, pin, renames).some(({ blob }) => blob === current.blob);
    if (hasCopy) return { state: "changed", reason: "The file became several equal copies.", near: current };
    return { ...PLACES.renamed, to: current };
  }
  const folder = from.path.replace(/\/?$/, "/");
  for (const path of target.files.keys())
    if (path.startsWith(folder)) return { state: "intact", reason: "The folder is still there.", to: from };
  return { state: "gone", reason: "It was deleted." };
}

function traceLines(
  pin: string,
  { path, blob, start = 1, end = start }: CodeRange,
  current: FileVersion | undefined,
  texts: Sources,
): Trace {
  const before = texts({ path, blob });
  if (!before) return unknown(`${path} is binary, very large or a folder.`);
  if (end < start) return unknown("The range ends before it starts.");
  if (end > before.lines.length)
    return unknown(`${path} has only ${count(before.lines.length, "line")} at ${shortHash(pin)}.`);
  if (!current) return { state: "gone", reason: "The file was deleted." };
  const after = texts(current);
  if (!after) return unknown(`${current.path} is now binary or very large.`);

  const block = { from: start - 1, to: end };
  const position = followBlock({ before, after }, block);
  if (position !== undefined) {
    const to = { ...current, start: position + 1, end: position + 1 + end - start };
    const nearby = findNearbyEdit({ before, after }, block, position);
    if (to.path !== path) return { ...PLACES.renamed, to, nearby };
    return { ...(to.start === start ? PLACES.same : PLACES.shifted), to, nearby };
  }

  const { kind, place, diff } = describeEdit({ before, after }, block);
  // A gap is given as the line on each side of it.
  const [first, last] = place.from < place.to ? [place.from + 1, place.to] : [place.from, place.from + 1];
  const clamp = (line: number): number => Math.max(1, Math.min(line, after.lines.length));
  return { ...EDITS[kind], diff, near: { ...current, start: clamp(first), end: clamp(last) } };
}

function hasLeftItsFile({ state, reason, near }: Trace, from: CodeRange, texts: Sources): boolean {
  const [before, after] = [texts(from), texts(near)];
  if (reason !== EDITS.replaced.reason || !before || !after) return state === "gone";
  return !isReplacedInPlace({ before, after }, { from: (from.start ?? 1) - 1, to: from.end ?? 0 });
}

function traceElsewhere(trace: Trace, matches: readonly Match[]): Trace {
  const [to] = matches;
  if (matches.length > 1)
    return { ...trace, reason: `${trace.reason} The same text stands in ${matches.length} other places.` };
  return to && to.path !== trace.near?.path
    ? { state: "moved", reason: "The lines moved to another file.", to }
    : trace;
}
