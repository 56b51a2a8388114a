/** The findings that a change touches. Citations are followed to the merge base first, so old numbers meet its diff. */

import type { Snapshot } from "../../base/git/snapshot.ts";
import { compareTrees, type Hunk, readHunks, type TreeChange } from "../../base/git/trees.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, Decision, Finding } from "../../catalogue/model/model.ts";
import { severityRank } from "../../catalogue/model/status.ts";
import { describeShallow } from "../drift/gate.ts";
import { type Checkout, readSources, type Sources } from "../tracing/checkout.ts";
import { citationsThatMatter, isBroken, isLive } from "../tracing/drift.ts";
import { closest, findNearbyEdit, type NearbyEdit } from "../tracing/nearby.ts";
import { type Cited, type Pinning, pinCitations } from "../tracing/pins.ts";
import { openTarget, submoduleOf } from "../tracing/target.ts";
import type { CodeRange, Trace } from "../tracing/trace.ts";
import { traceCitations } from "../tracing/trace-citations.ts";

export type Touch = "lines" | "file";

/** Full hashes. `base` is the merge base. */
export interface Range {
  base: string;
  head: string;
}

export interface TouchedCitation extends Cited {
  touch: Touch;
  /** Only where `touch` is `file`. */
  nearby?: NearbyEdit;
  /** Where a reviewer finds it after the change, from the top of the repository. */
  at: { path: string; line: number };
  /** It has no usable pin, so its numbers were taken to be those of the merge base. */
  assumed: boolean;
}

export interface AffectedFinding {
  finding: Finding;
  touch: Touch;
  nearby?: NearbyEdit;
  /** False when it is fixed, as a whole or on the runtimes whose code is touched. */
  isOpen: boolean;
  /** The closest come first. */
  citations: TouchedCitation[];
}

export interface AffectedDecision {
  decision: Decision;
  /** Those whose lines are touched. */
  citations: TouchedCitation[];
}

export type UntouchedSite = Cited & Pick<TouchedCitation, "at">;

export interface Affected {
  /** Touched lines, then nearby edits, then shared files. Within each, open before fixed, and then the most severe first. */
  findings: AffectedFinding[];
  decisions: AffectedDecision[];
  /** Cited code that neither the change nor an earlier commit has edited, or edited close to. */
  untouched: UntouchedSite[];
  /** Citations whose file or lines could not be found on either side of the change. */
  unplaced: Cited[];
  /** Why the answer may be wrong: a shallow clone lacks the pins of citations in the changed files. */
  blindSpot?: string;
}

interface ChangedFile extends TreeChange {
  hunks: Hunk[];
}

/** 0 for touched lines, 1 for a nearby edit, and 2 for the rest of the file. */
export function distanceOf({ touch, nearby }: Pick<TouchedCitation, "touch" | "nearby">): number {
  return touch === "lines" ? 0 : 2 - Number(nearby !== undefined);
}

/** `end` is the code after the change. */
export function findAffected(catalogue: Catalogue, checkout: Checkout, base: string, end: Snapshot): Affected {
  const { config } = catalogue;
  const sites = citationsThatMatter(catalogue, checkout.repository);
  const touched: TouchedCitation[] = [];
  const result: Pick<Affected, "untouched" | "unplaced"> = { untouched: [], unplaced: [] };
  const doubtful: (Cited & Pinning)[] = [];
  for (const { site, pinning, before, after, contact } of meetChange(checkout, sites, base, end)) {
    const isUnplaced = !before?.from && !after?.from && site.citation.start !== undefined;
    if (isUnplaced) result.unplaced.push(site);
    if (isUnplaced || (contact && site.citation.start)) doubtful.push({ ...site, ...pinning });
    if (contact) touched.push({ ...site, ...contact, assumed: !pinning.pin });

    const isEdited = site.citation.start ? contact && distanceOf(contact) < 2 : contact;
    const wasEditedEarlier = before?.nearby || (!site.citation.start && before?.to?.blob !== before?.from?.blob);
    if (before?.to && !isEdited && !wasEditedEarlier)
      result.untouched.push({ ...site, at: contact?.at ?? { path: before.to.path, line: before.to.start ?? 1 } });
  }

  const findings: AffectedFinding[] = [];
  const decisions: AffectedDecision[] = [];
  touched.sort((a, b) => distanceOf(a) - distanceOf(b));
  for (const [record, citations] of groupBy(touched, (each) => each.record)) {
    const first = citations[0] as TouchedCitation;
    const decisive = citations.filter((each) => distanceOf(each) === distanceOf(first));
    if (record.type === "finding") {
      const [nearby, isOpen] = [
        closest(decisive.map((each) => each.nearby)),
        decisive.some((each) => isLive(catalogue, each)),
      ];
      findings.push({ finding: record, citations, touch: first.touch, nearby, isOpen });
    } else if (first.touch === "lines") decisions.push({ decision: record, citations: decisive });
  }
  findings.sort(
    (a, b) =>
      distanceOf(a) - distanceOf(b) ||
      Number(b.isOpen) - Number(a.isOpen) ||
      severityRank(config, a.finding.severity) - severityRank(config, b.finding.severity),
  );
  return { findings, decisions, ...result, blindSpot: describeShallow(doubtful) };
}

/** Each citation on the two sides of the change, and where the change comes closest to it. */
function meetChange(checkout: Checkout, sites: readonly Cited[], base: string, end: Snapshot) {
  const [head, headCheckout] = [end.commit, { ...checkout, top: end.top }];
  const pinnings = pinCitations(checkout, sites);
  const requestAt = (index: number, unpinned: string) => {
    const { pin, place } = pinnings[index] ?? {};
    return { citation: (sites[index] as Cited).citation, pin: pin?.commit ?? unpinned, place };
  };
  const target = openTarget(checkout, base);
  const atBase = traceCitations(
    target,
    sites.map((_, index) => requestAt(index, base)),
  );

  // What the base lacks, the change may bring: new code that a new finding cites, or the lines that a fix removed.
  const isInSubmodule = (trace?: Trace): boolean => submoduleOf(target, trace?.to?.path ?? "") !== undefined;
  const absent = atBase.flatMap((trace, index) =>
    (trace.to || (!pinnings[index]?.pin && trace.from)) && !isInSubmodule(trace) ? [] : index,
  );
  const traces = traceCitations(
    openTarget(headCheckout, head),
    absent.map((index) => requestAt(index, head)),
  );
  const atHead = new Map(absent.map((index, position) => [index, traces[position]]));

  const cited = [...atBase, ...traces].flatMap(({ from, to, near }) => (to ?? near ?? from)?.path ?? []);
  const files = changedFiles(headCheckout, base, head, new Set(cited));
  return sites.map((site, index) => {
    const [before, after] = [atBase[index], atHead.get(index)];
    const contacts = [contactBefore(files, before), contactAfter(files, after)].filter((each) => each !== undefined);
    // The diff shows only that a submodule has another commit.
    if (isInSubmodule(before) && after && isBroken(after))
      contacts.push({ touch: "lines", at: { path: before?.to?.path ?? "", line: after.near?.start ?? 1 } });
    const contact = contacts.find(({ touch }) => touch === "lines") ?? contacts[0];
    return { site, pinning: pinnings[index] as Pinning, before, after, contact };
  });
}

interface ChangedFiles {
  /** By their path on each side of the change. */
  before: Map<string, ChangedFile>;
  after: Map<string, ChangedFile>;
  texts: Sources;
}

/** Only the `cited` paths get their hunks and texts. */
function changedFiles(checkout: Checkout, base: string, head: string, cited: Set<string>): ChangedFiles {
  const changes = compareTrees(checkout.top, [base], head, true).flat();
  const versions = changes
    .map(({ before, after }) => [before, after].filter((version) => version !== undefined))
    .filter((both) => both.some(({ path }) => cited.has(path)))
    .flat();
  const hunks = readHunks(checkout.top, base, head, [...new Set(versions.map(({ path }) => path))]);
  const texts = readSources(checkout, versions);
  const files: ChangedFiles = { before: new Map(), after: new Map(), texts };
  for (const { before, after } of changes) {
    const file = { before, after, hunks: hunks.get(`${before?.blob}..${after?.blob}`) ?? [] };
    if (before) files.before.set(before.path, file);
    if (after) files.after.set(after.path, file);
  }
  return files;
}

type Contact = Pick<TouchedCitation, "touch" | "nearby" | "at">;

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
  const at = { path: file.after?.path ?? site.path, line: Math.max(1, line) };

  const [before, after] = [files.texts(file.before), files.texts(file.after)];
  if (!hasLines || touch === "lines" || !before || !after) return { touch, at };
  const block = { from: (site.start ?? 1) - 1, to: site.end ?? 0 };
  return { touch, at, nearby: findNearbyEdit({ before, after }, block, line - 1) };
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
