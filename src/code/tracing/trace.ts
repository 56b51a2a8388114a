/** Follows ranges from their pins to one commit: first the file, then the lines in it, then into other files. */
import { count } from "../../../schema/wording.ts";
import { readSources, type Sources, shortHash } from "./checkout.ts";
import { type DiffLine, describeEdit } from "./edited-block.ts";
import { followBlock, isReplacedInPlace } from "./follow-block.ts";
import { findNearbyEdit, type NearbyEdit } from "./nearby.ts";
import { type CitedBlock, findElsewhere, findOtherCopies } from "./other-files.ts";
import { addedBeside, type FileFate, followFiles } from "./renames.ts";
import { blockOf, isDistinctive } from "./source-text.ts";
import type { CodeRange, Origin, Target } from "./target.ts";

export const DRIFT_STATES = ["intact", "moved", "changed", "gone", "unknown"] as const;

export type DriftState = (typeof DRIFT_STATES)[number];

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
  /** The history that would tell is missing: the clone is shallow, lacks the pin, or is not at hand. */
  lacks?: "depth" | "commit" | "clone";
}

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

/** Changed or gone: someone has to read the code again. */
export function isBroken({ state }: Pick<Trace, "state">): boolean {
  return state === "changed" || state === "gone";
}

/** One trace for each origin, in order. */
export function traceRanges(target: Target, origins: readonly Origin[]): Trace[] {
  const files = followFiles(target, origins);
  const versions = files.flatMap(({ from, current }) => (from.start ? [from, current] : []));
  const texts = readSources(target.checkout, versions);
  const traces = files.map((file) => (file.from.start ? traceLines(file, texts) : traceWhole(target, file)));

  const blocks = files.flatMap((file, index): (CitedBlock & { index: number; trace: Trace }) | [] => {
    const [{ start, end }, text, trace] = [file.from, texts(file.from), traces[index] as Trace];
    return start && text ? { ...file, text, lines: text.lines.slice(start - 1, end), index, trace } : [];
  });
  const renamed = blocks.filter(({ from, trace }) => trace.to && trace.to.path !== from.path);
  for (const [{ index, trace }, copy] of findOtherCopies(target, renamed)) {
    const reason = `The file became both ${trace.to?.path} and ${copy}, and each holds these lines.`;
    traces[index] = { state: "changed", reason, near: trace.to };
  }
  const removed = blocks.filter(({ from, trace, lines }) => hasLeftItsFile(trace, from, texts) && isDistinctive(lines));
  for (const [{ index, trace }, places] of findElsewhere(target, removed))
    traces[index] = traceElsewhere(trace, places);
  return traces.map((trace, index) => ({ ...trace, from: origins[index]?.from }));
}

function traceWhole(target: Target, file: FileFate): Trace {
  const { from, current } = file;
  if (current?.path === from.path) return { state: "intact", reason: "The file is still there.", to: current };
  if (current) {
    const hasCopy = addedBeside(target, file).some(({ blob }) => blob === current.blob);
    if (hasCopy) return { state: "changed", reason: "The file became several equal copies.", near: current };
    return { ...PLACES.renamed, to: current };
  }
  const folder = from.path.replace(/\/?$/, "/");
  for (const path of target.files.keys())
    if (path.startsWith(folder)) return { state: "intact", reason: "The folder is still there.", to: from };
  return { state: "gone", reason: "It was deleted." };
}

function traceLines({ pin, from, current }: FileFate, texts: Sources): Trace {
  const { path, start = 1, end = start } = from;
  const [before, after, block] = [texts(from), texts(current), blockOf(from)];
  if (!before) return unknown(`${path} is binary, very large or a folder.`);
  if (end < start) return unknown("The range ends before it starts.");
  if (end > before.lines.length)
    return unknown(`${path} has only ${count(before.lines.length, "line")} at ${shortHash(pin)}.`);
  if (!current) return { state: "gone", reason: "The file was deleted." };
  if (!after) return unknown(`${current.path} is now binary or very large.`);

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
  if (reason !== EDITS.replaced.reason) return state === "gone";
  const [before, after] = [texts(from), texts(near)];
  return before !== undefined && after !== undefined && !isReplacedInPlace({ before, after }, blockOf(from));
}

function traceElsewhere(trace: Trace, places: readonly CodeRange[]): Trace {
  const [to, another] = places;
  if (another) return { ...trace, reason: `${trace.reason} The same text stands in ${places.length} other places.` };
  return to && to.path !== trace.near?.path
    ? { state: "moved", reason: "The lines moved to another file.", to }
    : trace;
}
