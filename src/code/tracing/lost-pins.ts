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
import { findByFingerprint } from "./fingerprint.ts";
import type { Introduction } from "./introductions.ts";
import type { Place } from "./source-text.ts";
import { addedIn, filesMeant, type Origin, openTarget, type Target } from "./target.ts";

export interface Lost {
  citation: Place;
  fingerprint?: string;
  /** The commit that brought the citation here, such as the squash. Absent when the catalogue is kept elsewhere. */
  introduction?: Introduction;
  /** It never named a commit. */
  isUnpinned: boolean;
}

type Version = FileVersion & { commit: string; day?: string };
type Sought = Lost & { path: string; found?: Origin };

const VERSIONS_SEARCHED = 40;
/** A branch is taken to have started no earlier than this before it landed. */
const LONGEST_BRANCH_MS = 90 * 24 * 3600 * 1000;

/** The lines need not be where the citation says, in the commit that is found. */
export function recoverPins(checkout: Checkout, lost: readonly Lost[]): Map<Lost, Origin | undefined> {
  const found = rememberEach(checkout.cache, lost, {
    name: "lost-pins",
    inputs: [checkout.head, describeCheckout(checkout)],
    keyOf: ({ citation, fingerprint, introduction, isUnpinned }) =>
      `${introduction?.hash} ${fingerprint} ${isUnpinned} ${formatCitation(citation)}`,
    compute: (missing) => search(openTarget(checkout, requireCommit(checkout, "HEAD")), missing),
  });
  return new Map(lost.map((each, index) => [each, found[index]]));
}

/** Each step looks further than the one before, for those that are still missing. */
function search(head: Target, lost: readonly Lost[]): (Origin | undefined)[] {
  const { checkout } = head;
  const sought = lost.map((each): Sought => {
    const [meant, rival] = filesMeant(head, head.commit, each.citation.path);
    return { ...each, path: meant && !rival ? meant.path : toRepositoryPath(checkout.repository, each.citation.path) };
  });
  const missing = (): Sought[] => sought.filter(({ found }) => !found);
  const tryVersions = (versionsOf: (each: Sought) => Version[]): void => {
    const texts = readSources(checkout, missing().flatMap(versionsOf));
    for (const each of missing())
      each.found = (each.fingerprint ? byFingerprint : byNumbers)(each, versionsOf(each), texts);
  };

  const nameOf = ({ introduction, path }: Sought): string => (introduction ? `${introduction.hash}:${path}` : "");
  const landed = lookUpObjects(checkout.top, sought.map(nameOf));
  tryVersions((each) => {
    const [blob, commit] = [landed.get(nameOf(each))?.hash, each.introduction?.hash];
    return each.fingerprint && blob && commit ? [{ path: each.path, blob, commit }] : [];
  });

  // The branch may have renamed the file later on.
  const landings = missing().flatMap(({ introduction }) =>
    introduction?.parents.length === 1 ? introduction.hash : [],
  );
  const changes = changesByCommit(checkout.top, landings);
  tryVersions((each) => {
    const commit = each.introduction?.hash;
    if (!each.fingerprint || !commit || landed.has(nameOf(each))) return [];
    const files = addedIn(changes.get(commit) ?? []).filter(
      ({ path }) => posix.extname(path) === posix.extname(each.path),
    );
    return files.slice(0, VERSIONS_SEARCHED).map((file) => ({ ...file, commit }));
  });

  // Either side may have edited the lines before the two met.
  const history = versionsByPath(head, missing());
  tryVersions((each) => {
    const versions = history.get(each.path) ?? [];
    const first = versions.findIndex(({ blob }) => blob === landed.get(nameOf(each))?.hash);
    if (!each.fingerprint) return first < 0 ? [] : sinceBranchPoint(each, versions.slice(first));
    const earlier = versions.slice(first + 1, first + 1 + VERSIONS_SEARCHED);
    return each.introduction ? earlier : earlier.reverse();
  });
  return sought.map(({ found }) => found);
}

/** Newest first. */
function versionsByPath({ checkout, commit }: Target, sought: readonly Sought[]): Map<string, Version[]> {
  const versions = new Map<string, Version[]>();
  const paths = [...new Set(sought.map(({ path }) => path))];
  for (const { hash, authorDay, changes } of logFiles(checkout, { tips: [commit], paths }))
    for (const { after } of changes) if (after) addTo(versions, after.path, { ...after, commit: hash, day: authorDay });
  return versions;
}

function byFingerprint(
  { citation, fingerprint = "" }: Sought,
  versions: Version[],
  texts: Sources,
): Origin | undefined {
  const length = (citation.end ?? 0) - (citation.start ?? 0) + 1;
  for (const { commit, path, blob } of versions) {
    const text = texts({ path, blob });
    const position = text && findByFingerprint(fingerprint, length, text);
    if (position !== undefined)
      return { pin: commit, from: { path, blob, start: position + 1, end: position + length } };
  }
  return undefined;
}

/** The versions that the author may have counted lines in. None if the branch had versions of its own, which are lost. */
function sinceBranchPoint({ introduction, isUnpinned }: Sought, versions: Version[]): Version[] {
  // Such a citation claims only the commit that wrote it, so it is enough that the squash did not shift its lines.
  if (isUnpinned) return versions.length > 1 ? versions.slice(0, 2) : [];
  if (!introduction || versions[0]?.commit === introduction.hash) return [];
  const earliest = Date.parse(introduction.authorDay) - LONGEST_BRANCH_MS;
  const last = versions.findIndex(({ day = "" }) => Date.parse(day) < earliest);
  return last < 0 ? versions : versions.slice(0, last + 1);
}

/** With no fingerprint, the numbers are trusted only if they mean the same lines in all these versions. */
function byNumbers({ citation, introduction }: Sought, versions: Version[], texts: Sources): Origin | undefined {
  const { start = 1, end } = citation;
  const readings = new Set(versions.map((version) => JSON.stringify(texts(version)?.lines.slice(start - 1, end))));
  const [newest] = versions;
  if (!introduction || !newest || readings.size > 1) return undefined;
  return { pin: introduction.hash, from: { path: newest.path, blob: newest.blob, start, end } };
}
