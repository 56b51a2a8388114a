/** Finds a commit that holds cited lines whose own commit was squashed or rebased away. */
import { posix } from "node:path";
import { rememberEach } from "../../base/cache/cache.ts";
import { changesByCommit, logFiles } from "../../base/git/log.ts";
import { lookUpObjects } from "../../base/git/objects.ts";
import type { FileVersion } from "../../base/git/trees.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { addTo } from "../../catalogue/model/group.ts";
import { toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { type Checkout, describeCheckout, readSources, requireCommit, type Sources } from "./checkout.ts";
import { findByFingerprint, type Lines } from "./fingerprint.ts";
import type { Introduction } from "./introductions.ts";
import { filesMeant, openTarget } from "./target.ts";
import type { CodeRange } from "./trace.ts";

export interface Lost {
  citation: Lines;
  fingerprint?: string;
  /** The commit that brought the citation here, such as the squash. Absent when the catalogue is kept elsewhere. */
  introduction?: Introduction;
  /** It never named a commit. */
  isUnpinned: boolean;
}

export interface Recovered {
  commit: string;
  /** Where the lines are in that commit, which need not be where the citation says. */
  place: CodeRange;
}

type Version = FileVersion & { commit: string; date?: string };
type Sought = Lost & { path: string };

const VERSIONS_SEARCHED = 40;
/** A branch is taken to have started no earlier than this before it landed. */
const LONGEST_BRANCH_MS = 90 * 24 * 3600 * 1000;

/** One answer for each, in order. */
export function recoverPins(checkout: Checkout, lost: readonly Lost[]): (Recovered | undefined)[] {
  if (lost.length === 0) return [];
  const head = requireCommit(checkout, "HEAD");
  return rememberEach(checkout.cache, lost, {
    name: "lost-pins",
    inputs: [head, describeCheckout(checkout)],
    keyOf: ({ citation, fingerprint, introduction, isUnpinned }) =>
      `${introduction?.commit} ${fingerprint} ${isUnpinned} ${formatCitation(citation)}`,
    compute: (missing) => search(checkout, head, missing),
  });
}

/** Each step looks further than the one before, for those that are still missing. */
function search(checkout: Checkout, head: string, lost: readonly Lost[]): (Recovered | undefined)[] {
  const target = openTarget(checkout, head);
  const sought = lost.map((each): Sought => {
    const [meant, rival] = filesMeant(target, head, each.citation.path);
    return { ...each, path: meant && !rival ? meant.path : toRepositoryPath(checkout.repository, each.citation.path) };
  });
  const found = new Map<Sought, Recovered | undefined>();
  const missing = (): Sought[] => sought.filter((each) => !found.get(each));
  const tryVersions = (versionsOf: (each: Sought) => Version[]): void => {
    const candidates = missing().map((each) => ({ each, versions: versionsOf(each) }));
    const texts = readSources(
      checkout,
      candidates.flatMap(({ versions }) => versions),
    );
    for (const { each, versions } of candidates)
      found.set(each, (each.fingerprint ? byFingerprint : byNumbers)(each, versions, texts));
  };

  const nameOf = ({ introduction, path }: Sought): string => (introduction ? `${introduction.commit}:${path}` : "");
  const landed = lookUpObjects(checkout.top, sought.map(nameOf).filter(Boolean));
  tryVersions((each) => {
    const [blob, commit] = [landed.get(nameOf(each))?.hash, each.introduction?.commit];
    return each.fingerprint && blob && commit ? [{ path: each.path, blob, commit }] : [];
  });

  // The branch may have renamed the file later on.
  const added = changesByCommit(
    checkout.top,
    missing().flatMap(({ introduction }) => introduction?.commit ?? []),
  );
  tryVersions((each) => {
    const commit = each.introduction?.commit;
    if (!each.fingerprint || !commit || landed.has(nameOf(each))) return [];
    const files =
      added
        .get(commit)
        ?.flatMap(({ before, after }) => (after && !before ? after : []))
        .filter(({ path }) => posix.extname(path) === posix.extname(each.path)) ?? [];
    return files.slice(0, VERSIONS_SEARCHED).map((file) => ({ ...file, commit }));
  });

  // Either side may have edited the lines before the two met.
  const history = versionsByPath(checkout, head, missing());
  tryVersions((each) => {
    const versions = history.get(each.path) ?? [];
    const first = versions.findIndex(({ blob }) => blob === landed.get(nameOf(each))?.hash);
    if (!each.fingerprint) return first < 0 ? [] : sinceBranchPoint(each, versions.slice(first));
    const earlier = versions.slice(first + 1, first + 1 + VERSIONS_SEARCHED);
    return each.introduction ? earlier : earlier.reverse();
  });
  return sought.map((each) => found.get(each));
}

/** Newest first. */
function versionsByPath(checkout: Checkout, head: string, sought: readonly Sought[]): Map<string, Version[]> {
  const versions = new Map<string, Version[]>();
  const paths = [...new Set(sought.map(({ path }) => path))];
  for (const { hash: commit, authorDay: date, changes } of logFiles(checkout, { tips: [head], paths }))
    for (const { after } of changes) if (after) addTo(versions, after.path, { ...after, commit, date });
  return versions;
}

function byFingerprint(
  { citation, fingerprint = "" }: Sought,
  versions: Version[],
  texts: Sources,
): Recovered | undefined {
  const length = (citation.end ?? 0) - (citation.start ?? 0) + 1;
  for (const { commit, path, blob } of versions) {
    const text = texts({ path, blob });
    const position = text && findByFingerprint(fingerprint, length, text);
    if (position !== undefined) return { commit, place: { path, blob, start: position + 1, end: position + length } };
  }
  return undefined;
}

/** The versions that the author may have counted lines in. None if the branch had versions of its own, which are lost. */
function sinceBranchPoint({ introduction, isUnpinned }: Sought, versions: Version[]): Version[] {
  // Such a citation claims only the commit that wrote it, so it is enough that the squash did not shift its lines.
  if (isUnpinned) return versions.length > 1 ? versions.slice(0, 2) : [];
  if (!introduction || versions[0]?.commit === introduction.commit) return [];
  const earliest = Date.parse(introduction.date) - LONGEST_BRANCH_MS;
  const last = versions.findIndex(({ date = "" }) => Date.parse(date) < earliest);
  return last < 0 ? versions : versions.slice(0, last + 1);
}

/** With no fingerprint, the numbers are trusted only if they mean the same lines in all these versions. */
function byNumbers(
  { citation: { start = 1, end }, introduction }: Sought,
  versions: Version[],
  texts: Sources,
): Recovered | undefined {
  const readings = new Set(
    versions.map((version) =>
      texts(version)
        ?.lines.slice(start - 1, end)
        .join("\n"),
    ),
  );
  const [newest] = versions;
  if (!introduction || !newest || readings.size > 1) return undefined;
  return { commit: introduction.commit, place: { path: newest.path, blob: newest.blob, start, end } };
}
