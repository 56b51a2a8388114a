/** The findings that a change touches. Citations are followed to the merge base first, so old numbers meet its diff. */

import { isDefectSite } from "../catalogue/model/evidence.ts";
import { addTo } from "../catalogue/model/group.ts";
import type { Catalogue, Finding } from "../catalogue/model/model.ts";
import { isFixed, isOpenAnywhere, severityRank } from "../catalogue/model/status.ts";
import { compareTrees, type Hunk, readHunks, type TreeChange } from "../git/trees.ts";
import type { Checkout } from "../tracing/checkout.ts";
import { citationsOf } from "../tracing/drift.ts";
import { type Cited, pinCitations } from "../tracing/pins.ts";
import { openTarget } from "../tracing/target.ts";
import { type CodeRange, type Trace, traceCitations } from "../tracing/trace.ts";

export type Touch = "lines" | "file";

/** Full hashes. `base` is the merge base. */
export interface Range {
  base: string;
  head: string;
}

export interface TouchedCitation extends Cited {
  touch: Touch;
  /** Where a reviewer finds it after the change, from the top of the repository. */
  at: { path: string; line: number };
  /** It has no usable pin, so its numbers were taken to be those of the merge base. */
  assumed: boolean;
}

export interface AffectedFinding {
  finding: Finding;
  touch: Touch;
  /** Touched lines come first. */
  citations: TouchedCitation[];
}

export interface Affected {
  /** Touched lines before shared files, open before fixed, and then the most severe first. */
  findings: AffectedFinding[];
  /** Citations whose file or lines could not be found on either side of the change. */
  unplaced: Cited[];
}

interface ChangedFile extends TreeChange {
  hunks: Hunk[];
}

export function findAffected(catalogue: Catalogue, checkout: Checkout, { base, head }: Range): Affected {
  const { config } = catalogue;
  const relevant = catalogue.findings.filter((each) => isOpenAnywhere(config, each) || isFixed(config, each.status));
  const sites = citationsOf(catalogue, relevant).filter(
    ({ item, repository }) => isDefectSite(item) && repository === checkout.repository,
  );
  const pins = pinCitations(checkout, sites).map(({ pin }) => pin?.commit);
  const requests = sites.map(({ citation }, index) => ({ citation, pin: pins[index] ?? base }));
  const atBase = traceCitations(openTarget(checkout, base), requests);

  // What the base lacks, the change may bring: new code that a new finding cites, or the lines that a fix removed.
  const absent = requests.flatMap((request, index) =>
    atBase[index]?.to || (!pins[index] && atBase[index]?.from) ? [] : [{ ...request, index, pin: pins[index] ?? head }],
  );
  const traces = traceCitations(openTarget(checkout, head), absent);
  const atHead = new Map(absent.map(({ index }, position) => [index, traces[position]]));

  const files = changedFiles(checkout, base, head);
  const touched = new Map<Finding, TouchedCitation[]>();
  const unplaced: Cited[] = [];
  for (const [index, site] of sites.entries()) {
    const [before, after] = [atBase[index], atHead.get(index)];
    if (!before?.from && !after?.from && site.citation.start) unplaced.push(site);
    const contacts = [contactBefore(files, before), contactAfter(files, after)].filter((each) => each !== undefined);
    const contact = contacts.find(({ touch }) => touch === "lines") ?? contacts[0];
    if (!contact || site.record.type !== "finding") continue;
    const citation = { ...site, ...contact, assumed: !pins[index] };
    addTo(touched, site.record, citation);
  }

  const fileLast = (a: { touch: Touch }, b: { touch: Touch }): number =>
    Number(a.touch === "file") - Number(b.touch === "file");
  const findings = Array.from(touched, ([finding, citations]) => {
    citations.sort(fileLast);
    return { finding, citations, touch: citations[0]?.touch ?? "file" };
  });
  findings.sort(
    (a, b) =>
      fileLast(a, b) ||
      Number(isOpenAnywhere(config, b.finding)) - Number(isOpenAnywhere(config, a.finding)) ||
      severityRank(config, a.finding.severity) - severityRank(config, b.finding.severity),
  );
  return { findings, unplaced };
}

/** By their path on each side of the change. */
type ChangedFiles = Record<"before" | "after", Map<string, ChangedFile>>;

function changedFiles({ top }: Checkout, base: string, head: string): ChangedFiles {
  const hunks = readHunks(top, base, head);
  const files: ChangedFiles = { before: new Map(), after: new Map() };
  for (const { before, after } of compareTrees(top, [base], head, { renames: true }).get(base) ?? []) {
    const file = { before, after, hunks: hunks.get(`${before?.blob}..${after?.blob}`) ?? [] };
    if (before) files.before.set(before.path, file);
    if (after) files.after.set(after.path, file);
  }
  return files;
}

type Contact = Pick<TouchedCitation, "touch" | "at">;

function contactBefore(files: ChangedFiles, trace: Trace | undefined): Contact | undefined {
  const site = trace?.to ?? trace?.near ?? (trace?.state === "unknown" ? trace.from : undefined);
  if (!trace || !site) return undefined;
  const file = files.before.get(site.path);
  if (!file) return site.start === undefined ? contactInFolder(files, site.path) : undefined;

  // Lines that were edited since their pin are touched where their successors are. Deleted ones can't be.
  const hasLines = site.start !== undefined && trace.state !== "gone" && trace.state !== "unknown";
  const hunk = hasLines ? file.hunks.find(({ before }) => overlaps(before, site)) : undefined;
  const touch = hunk || (hasLines && !file.after) ? "lines" : "file";
  const line = hunk?.after.start ?? (hasLines && file.after ? shifted(file.hunks, site.start ?? 1) : 1);
  return { touch, at: { path: file.after?.path ?? site.path, line: Math.max(1, line) } };
}

function contactInFolder({ before, after }: ChangedFiles, folder: string): Contact | undefined {
  const prefix = folder.replace(/\/?$/, "/");
  const path = [...after.keys(), ...before.keys()].find((each) => each.startsWith(prefix));
  return path === undefined ? undefined : { touch: "file", at: { path, line: 1 } };
}

function contactAfter(files: ChangedFiles, trace: Trace | undefined): Contact | undefined {
  const site = trace?.to;
  const file = site && files.after.get(site.path);
  if (!site || !file) return undefined;
  const isTouched = site.start !== undefined && (!file.before || file.hunks.some(({ after }) => overlaps(after, site)));
  return { touch: isTouched ? "lines" : "file", at: { path: site.path, line: site.start ?? 1 } };
}

/** Lines put between two cited lines touch them. Lines put just above or below them don't. */
function overlaps({ start, count }: Hunk["before"], { start: first = 0, end: last = 0 }: CodeRange): boolean {
  return count === 0 ? start >= first && start < last : start <= last && start + count > first;
}

function shifted(hunks: readonly Hunk[], line: number): number {
  const above = hunks.filter(({ before }) => before.start < line);
  return above.reduce((result, { before, after }) => result + after.count - before.count, line);
}
