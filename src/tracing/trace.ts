/** Follows citations from their pins to one commit: first the file, then the lines in it, then into other files. */
import { count } from "../../schema/wording.ts";
import type { Citation } from "../catalogue/model/cite.ts";
import { isShortName, toCitedPath, toRepositoryPath } from "../catalogue/model/repositories.ts";
import { type FileVersion, lookUpObjects } from "../git/trees.ts";
import { readSources, shortHash } from "./checkout.ts";
import { type DiffLine, describeEdit, type EditedBlock } from "./edited-block.ts";
import { followBlock } from "./follow-block.ts";
import { findElsewhere, findRivalCopies, type Sighting } from "./other-files.ts";
import { findRenames } from "./renames.ts";
import { type Block, isDistinctive, type SourceText } from "./source-text.ts";
import { compareWith, filesMeant, type Target } from "./target.ts";

export const DRIFT_STATES = ["intact", "moved", "changed", "gone", "unknown"] as const;

export type DriftState = (typeof DRIFT_STATES)[number];

/** Lines of a file in git, with the path from the top of the repository. No numbers: the whole file or folder. */
export type Site = FileVersion & Pick<Citation, "start" | "end">;

export interface Trace {
  state: DriftState;
  reason: string;
  /** At the pin. */
  from?: Site;
  /** The same text at the target, when it is intact or moved. */
  to?: Site;
  /** What stands in its place at the target, when it is changed or gone. A hint, never a fact to rewrite by. */
  near?: Site;
  diff?: DiffLine[];
}

export interface TraceRequest {
  citation: Citation;
  /** A full hash. */
  pin: string;
}

/** A citation on its way. Each step settles some, and leaves the others for the next. */
interface Journey extends TraceRequest {
  trace: Trace;
}

/** One whose lines were read at the pin. `heir` is what its file is at the target. */
interface BlockJourney extends Journey {
  file: FileVersion;
  heir?: FileVersion;
  text: SourceText;
  block: Block;
  lines: string[];
}

const FATES: Record<EditedBlock["fate"], Pick<Trace, "state" | "reason">> = {
  edited: { state: "changed", reason: "The lines were edited." },
  replaced: { state: "changed", reason: "The lines were replaced." },
  untold: { state: "changed", reason: "The same text stands there more than once, and nothing tells which is meant." },
  deleted: { state: "gone", reason: "The lines were deleted." },
};

/** One trace for each request, in order, through a fixed number of git processes. */
export function traceCitations(target: Target, requests: readonly TraceRequest[]): Trace[] {
  const journeys = findFiles(target, requests);
  const missing = journeys.flatMap(({ pin, trace: { from } }) =>
    from && !target.files.has(from.path) ? [{ pin, blob: from.blob }] : [],
  );
  findRenames(target, missing);

  const blocks = readBlocks(target, journeys);
  const heirs = readSources(
    target.checkout.top,
    blocks.flatMap(({ heir, file }) => (heir && heir.blob !== file.blob ? [heir.blob] : [])),
  );
  const lost = blocks.filter((journey) => followInFile(journey, heirs) === "lost" && isDistinctive(journey.lines));
  doubtRenames(target, blocks);
  for (const [journey, sightings] of findElsewhere(target, lost)) followElsewhere(journey, sightings);
  return journeys.map(({ trace }) => trace);
}

function findFiles(target: Target, requests: readonly TraceRequest[]): Journey[] {
  const { repository, top } = target.checkout;
  const pathOf = ({ citation }: TraceRequest): string => toRepositoryPath(repository, citation.path);
  const nameOf = (request: TraceRequest): string => `${request.pin}:${pathOf(request)}`;
  const named = requests.filter(({ citation }) => !isShortName(repository, citation.path));
  const objects = lookUpObjects(top, named.map(nameOf));
  compareWith(
    target,
    requests.filter((request) => !objects.has(nameOf(request))).map(({ pin }) => pin),
  );

  return requests.map((request) => {
    const { pin, citation } = request;
    const object = objects.get(nameOf(request));
    const files = object ? [{ path: pathOf(request), blob: object.hash }] : filesMeant(target, pin, citation.path);
    const [file] = files;
    const trace: Trace = { state: "unknown", reason: `There is no ${pathOf(request)} at ${shortHash(pin)}.` };
    if (files.length > 1) {
      const examples = files.slice(0, 2).map(({ path }) => toCitedPath(repository, path));
      trace.reason = `The path fits ${files.length} files, such as ${examples.join(" and ")}. Write it in full.`;
    } else if (file) trace.from = { ...file, start: citation.start, end: citation.end };
    return { citation, pin, trace };
  });
}

function heirOf({ files, changes }: Target, pin: string, path: string): FileVersion | undefined {
  const blob = files.get(path);
  return blob ? { path, blob } : changes.get(pin)?.find(({ before }) => before?.path === path)?.after;
}

/** Settles the citations that have no lines, or none that can be read, and returns the rest. */
function readBlocks(target: Target, journeys: readonly Journey[]): BlockJourney[] {
  const blobs = journeys.flatMap(({ trace }) => (trace.from?.start ? [trace.from.blob] : []));
  const texts = readSources(target.checkout.top, blobs);

  return journeys.flatMap((journey) => {
    const { trace, pin } = journey;
    if (!trace.from) return [];
    const { start, end = start, ...file } = trace.from;
    const heir = heirOf(target, pin, file.path);
    const text = texts.get(file.blob);
    if (start === undefined || end === undefined) Object.assign(trace, traceWhole(target, pin, file, heir));
    else if (!text) trace.reason = `${file.path} is binary, very large or a folder.`;
    else if (end < start) trace.reason = "The range ends before it starts.";
    else if (end > text.lines.length)
      trace.reason = `${file.path} has only ${count(text.lines.length, "line")} at ${shortHash(pin)}.`;
    else {
      const block = { from: start - 1, to: end };
      return [{ ...journey, file, heir, text, block, lines: text.lines.slice(block.from, block.to) }];
    }
    return [];
  });
}

function traceWhole(target: Target, pin: string, file: FileVersion, heir: FileVersion | undefined): Trace {
  if (heir?.path === file.path) return { state: "intact", reason: "The file is still there.", to: heir };
  if (heir) {
    const copies = target.changes.get(pin)?.filter(({ before, after }) => !before && after?.blob === heir.blob);
    if (copies?.length) return { state: "changed", reason: "The file became several equal copies.", near: heir };
    return { state: "moved", reason: "The file was renamed.", to: heir };
  }
  const folder = file.path.replace(/\/?$/, "/");
  for (const path of target.files.keys())
    if (path.startsWith(folder)) return { state: "intact", reason: "The folder is still there.", to: file };
  return { state: "gone", reason: "It was deleted." };
}

/** `lost` when nothing of the block is left in its file, so that it may have gone to another. */
function followInFile(journey: BlockJourney, heirs: Map<string, SourceText>): "settled" | "lost" {
  const { trace, file, heir, text, block, lines } = journey;
  const after = heir?.blob === file.blob ? text : heirs.get(heir?.blob ?? "");
  if (!heir) {
    Object.assign(trace, { state: "gone", reason: "The file was deleted." });
    return "lost";
  }
  if (!after) {
    trace.reason = `${heir.path} is now binary or very large.`;
    return "settled";
  }

  const position = followBlock({ before: text, after }, block);
  if (position !== undefined) {
    trace.to = { ...heir, start: position + 1, end: position + lines.length };
    if (heir.path !== file.path) Object.assign(trace, { state: "moved", reason: "The file was renamed." });
    else if (position !== block.from)
      Object.assign(trace, { state: "moved", reason: "The lines moved in their file." });
    else Object.assign(trace, { state: "intact", reason: "The lines are as they were." });
    return "settled";
  }

  const { fate, place, diff } = describeEdit({ before: text, after }, block);
  // A gap is given as the line on each side of it.
  const [start, end] = place.from < place.to ? [place.from + 1, place.to] : [place.from, place.from + 1];
  const within = (line: number): number => Math.max(1, Math.min(line, after.lines.length));
  Object.assign(trace, FATES[fate], { diff, near: { ...heir, start: within(start), end: within(end) } });
  return fate === "deleted" || fate === "replaced" ? "lost" : "settled";
}

function doubtRenames(target: Target, blocks: readonly BlockJourney[]): void {
  const renamed = blocks.flatMap(({ heir, ...journey }) =>
    heir && heir.path !== journey.file.path && journey.trace.to ? [{ ...journey, heir }] : [],
  );
  for (const [{ trace, heir }, rivals] of findRivalCopies(target, renamed)) {
    if (rivals.length === 0) continue;
    const reason = `The file became both ${heir.path} and ${rivals[0]}, and each holds these lines.`;
    Object.assign(trace, { state: "changed", reason, near: trace.to, to: undefined });
  }
}

function followElsewhere({ trace, heir, lines }: BlockJourney, sightings: readonly Sighting[]): void {
  const [first] = sightings;
  if (sightings.length > 1) trace.reason += ` The same text stands in ${sightings.length} other places.`;
  if (!first || sightings.length > 1 || first.path === heir?.path) return;
  const to = { path: first.path, blob: first.blob, start: first.position + 1, end: first.position + lines.length };
  Object.assign(trace, { state: "moved", reason: "The lines moved to another file.", to });
  trace.near = trace.diff = undefined;
}
