/** All that `affected` reports about one change. */
import { type LoggedCommit, readLog } from "../../base/git/log.ts";
import { commonAncestor } from "../../base/git/repository.ts";
import { type Pending, type Snapshot, withSnapshot } from "../../base/git/snapshot.ts";
import { UsageError } from "../../base/text/errors.ts";
import { changesBetween, withRecordsOf } from "../../catalogue/history/between.ts";
import type { Change } from "../../catalogue/history/changes.ts";
import { type Collision, findTakenIds } from "../../catalogue/history/collisions.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, Decision, Finding } from "../../catalogue/model/model.ts";
import { isFixed, isOpen, isOpenAnywhere, severityRank } from "../../catalogue/model/status.ts";
import { describeShallow } from "../drift/gate.ts";
import { findClaims } from "../fixes/claims.ts";
import { type Checkout, requireCommit, SHALLOW_ADVICE } from "../tracing/checkout.ts";
import { citationsThatMatter, closedOn, isLive } from "../tracing/drift.ts";
import { closest } from "../tracing/nearby.ts";
import type { Cited } from "../tracing/pins.ts";
import { type Compared, type Contact, compareWithChange } from "./contact.ts";

export interface TouchedCitation extends Cited, Contact {
  /** It has no usable pin, so its numbers were taken to be those of the merge base. */
  assumed: boolean;
}

export interface AffectedFinding extends Omit<Contact, "at"> {
  finding: Finding;
  /** False when it is fixed, as a whole or on the runtimes whose code is touched. */
  isOpen: boolean;
  /** The closest come first. */
  citations: TouchedCitation[];
}

type Untouched = Cited & Pick<Contact, "at">;
type OpenClaim = { finding: Finding; commit: string };

export interface Impact {
  catalogue: Catalogue;
  checkout: Checkout;
  /** Full hashes. `base` is the merge base. */
  base: string;
  head: string;
  pending?: Pending;
  /** Touched lines, then nearby edits, then shared files. Within each, open before fixed, and then the most severe first. */
  findings: AffectedFinding[];
  /** With the citations whose lines are touched. */
  decisions: { decision: Decision; citations: TouchedCitation[] }[];
  /** What it does to the catalogue itself. None when the code is in another repository. */
  changes: Change[];
  /** Commits that say `Fixes QU-07` while the record stays open. */
  claims: OpenClaim[];
  /** The ids of its new records that the base has given to others since. Its own record is `theirs`. */
  takenIds: Collision[];
  /** The defect sites of findings that it marks as fixed, which neither it nor an earlier commit has come close to. */
  untouched: Untouched[];
  /** Citations whose file or lines could not be found on either side of the change. */
  unplaced: Cited[];
  /** Why the answer may be wrong: a shallow clone lacks the pins of citations in the changed files. */
  blindSpot?: string;
}

type Revisions = { base: string; head?: string; pending?: Pending };

/** Without `head`, the code is that of HEAD, and the records' uncommitted edits count as part of the change. */
export function findImpact(atHand: Catalogue, checkout: Checkout, { pending, ...typed }: Revisions): Impact {
  const { top, cataloguePrefix: prefix } = checkout;
  const [head, ours] = [requireCommit(checkout, typed.head ?? "HEAD"), requireCommit(checkout, typed.base)];
  const base = commonAncestor(top, [ours, head]);
  if (!base) {
    throw new UsageError((spell) => {
      const advice = `Give ${spell("base")} the branch that the change will be merged into.`;
      return `${typed.base} and ${typed.head ?? "HEAD"} have no commit in common. ${checkout.shallow ? SHALLOW_ADVICE : advice}`;
    });
  }

  const isWithCode = prefix !== undefined;
  const isUnmerged = commonAncestor(top, [requireCommit(checkout, "HEAD"), head]) !== head;
  const catalogue = isWithCode && isUnmerged ? withRecordsOf(atHand, base, head) : atHand;
  const changes = isWithCode ? changesBetween(catalogue, base, typed.head && head) : [];
  const uncommitted = typed.head ? undefined : atHand;
  const takenIds = isWithCode ? findTakenIds({ top, prefix }, { base, ours, theirs: head }, uncommitted) : [];

  const sites = citationsThatMatter(catalogue, checkout.repository);
  const compare = (end: Snapshot): Compared[] => compareWithChange(checkout, sites, base, end);
  const compared = pending ? withSnapshot(top, pending, compare) : compare({ top, commit: head });
  const withLines = compared.filter(({ citation }) => citation.start);
  const isUnplaced = ({ before, after }: Compared): boolean => !before.from && !after?.from;
  return {
    catalogue,
    checkout,
    base,
    head,
    pending,
    changes,
    takenIds,
    ...findTouched(catalogue, compared),
    claims: findOpenClaims(catalogue, readLog(top, ["--reverse"], { tips: [head], since: base }), changes),
    untouched: findUntouched(catalogue, compared, changes),
    unplaced: withLines.filter(isUnplaced),
    blindSpot: describeShallow(withLines.filter((each) => each.contact || isUnplaced(each))),
  };
}

/** 0 for touched lines, 1 for a nearby edit, and 2 for the rest of the file. */
export function distanceOf({ touch, nearby }: Omit<Contact, "at">): number {
  return touch === "lines" ? 0 : 2 - Number(nearby !== undefined);
}

function findTouched(catalogue: Catalogue, compared: readonly Compared[]): Pick<Impact, "findings" | "decisions"> {
  const touched = compared
    .flatMap(({ record, item, citation, contact, pin }) =>
      contact ? { record, item, citation, ...contact, assumed: !pin } : [],
    )
    .sort((a, b) => distanceOf(a) - distanceOf(b));
  const findings: Impact["findings"] = [];
  const decisions: Impact["decisions"] = [];
  for (const [record, citations] of groupBy(touched, (each) => each.record)) {
    const first = citations[0] as TouchedCitation;
    const decisive = citations.filter((each) => distanceOf(each) === distanceOf(first));
    if (record.type === "finding") {
      const nearby = closest(decisive.map((each) => each.nearby));
      const isOpen = decisive.some((each) => isLive(catalogue, each));
      findings.push({ finding: record, citations, touch: first.touch, nearby, isOpen });
    } else if (first.touch === "lines") decisions.push({ decision: record, citations: decisive });
  }
  const rank = ({ finding }: AffectedFinding): number => severityRank(catalogue.config, finding.severity);
  findings.sort((a, b) => distanceOf(a) - distanceOf(b) || Number(b.isOpen) - Number(a.isOpen) || rank(a) - rank(b));
  return { findings, decisions };
}

function findUntouched(catalogue: Catalogue, compared: Compared[], changes: Change[]): Untouched[] {
  const { config } = catalogue;
  const fixes = changes.filter(
    ({ field, from, to }) => field === "status" && isOpen(config, String(from)) && isFixed(config, String(to)),
  );
  return compared.flatMap((site) => {
    const { record, item, citation, contact } = site;
    const { from, to, nearby } = site.before;
    const isDeclaredFixed = fixes.some(
      ({ id, runtime }) => id === record.id && (!runtime || closedOn(catalogue, site)?.includes(runtime)),
    );
    const isEdited = citation.start
      ? nearby || (contact && distanceOf(contact) < 2)
      : contact || to?.blob !== from?.blob;
    if (!to || isEdited || !isDeclaredFixed || isLive(catalogue, site)) return [];
    return { record, item, citation, at: contact?.at ?? { path: to.path, line: to.start ?? 1 } };
  });
}

/** A change that closes the finding, or closes it on one runtime, bears its claim out. Each keeps its last claim. */
function findOpenClaims(catalogue: Catalogue, commits: LoggedCommit[], changes: Change[]): OpenClaim[] {
  const { config } = catalogue;
  const closings = changes.filter(({ field, to }) => field === "status" && !isOpen(config, String(to)));
  const isStillOpen = (finding: Finding): boolean =>
    isOpenAnywhere(config, finding) && !closings.some(({ id }) => id === finding.id);
  const byFinding = groupBy(findClaims(catalogue, commits, isStillOpen), ({ finding }) => finding);
  return Array.from(byFinding, ([finding, claims]) => ({ finding, commit: claims.at(-1)?.commit.hash ?? "" }));
}
