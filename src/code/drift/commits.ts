/** Which commits edited or deleted cited lines. It follows them through each version of their file. */
import { remember } from "../../base/cache/cache.ts";
import { type LoggedCommit, logFiles } from "../../base/git/log.ts";
import { commonAncestor, readMailmaps } from "../../base/git/repository.ts";
import type { FileVersion } from "../../base/git/trees.ts";
import { addTo, groupBy } from "../../catalogue/model/group.ts";
import { describeCheckout, readSources, type Sources } from "../tracing/checkout.ts";
import { type CommitSummary, type Drift, isBroken } from "../tracing/drift.ts";
import { describeEdit } from "../tracing/edited-block.ts";
import { followBlock } from "../tracing/follow-block.ts";
import { submoduleOf, type Target } from "../tracing/target.ts";

/** A commit that turned one blob into another, or deleted it. */
interface Step {
  commit: LoggedCommit;
  /** Before the commit. */
  path: string;
  blob?: string;
}

/** Every version of these citations' files lies in memory at once. */
const CITATIONS_AT_ONCE = 100;

/** Fills in `commits` for what is changed or gone. */
export function findCommits(drifts: readonly Drift[]): void {
  for (const [target, own] of groupBy(drifts.filter(isBroken).filter(isInOwnHistory), (drift) => drift.target)) {
    if (!target) continue;
    own.sort((a, b) => a.citation.path.localeCompare(b.citation.path));
    const asked = own.map(({ pin, from, near }) => [pin?.commit, from, near?.path]);
    const inputs = [target.commit, describeCheckout(target.checkout), readMailmaps(target.checkout.top), asked];
    const found = remember(target.checkout.cache, "commits", inputs, () => readCommits(target, own));
    for (const [index, drift] of own.entries()) drift.commits = found[index];
  }
}

function isInOwnHistory({ target, from }: Drift): boolean {
  return !target || !from || submoduleOf(target, from.path) === undefined;
}

function readCommits(target: Target, drifts: readonly Drift[]): CommitSummary[][] {
  const { steps, order } = readSteps(target, drifts);
  const found: CommitSummary[][] = [];
  for (let first = 0; first < drifts.length; first += CITATIONS_AT_ONCE) {
    const batch = drifts.slice(first, first + CITATIONS_AT_ONCE);
    const versions = batch.flatMap(({ from }) => (from ? laterVersions(from, steps) : []));
    const texts = readSources(target.checkout, versions);
    for (const drift of batch) {
      const commits = commitsThatEdited(drift, steps, texts).sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
      found.push(
        commits.map(({ hash, author, authorDay, subject }) => ({ commit: hash, author, date: authorDay, subject })),
      );
    }
  }
  return found;
}

/** The file, and all that commits made of it, under the name that it had. */
function laterVersions({ path, blob: first }: FileVersion, steps: Map<string, Step[]>): FileVersion[] {
  const blobs = new Set([first]);
  for (const blob of blobs) for (const step of steps.get(blob) ?? []) if (step.blob) blobs.add(step.blob);
  return Array.from(blobs, (blob) => ({ path, blob }));
}

function readSteps({ checkout, commit }: Target, drifts: readonly Drift[]) {
  const pins = new Set(drifts.flatMap(({ pin }) => pin?.commit ?? []));
  const files = drifts.flatMap(({ from, near }) => [from?.path ?? [], near?.path ?? []].flat());
  // Git tries every path on every file of every commit, so a few folders are far quicker than many files.
  const paths = new Set(files.map((path) => path.slice(0, path.lastIndexOf("/") + 1) || path));
  const since = commonAncestor(checkout.top, [commit, ...pins]);
  const log = logFiles(checkout, { tips: [commit], since, paths: [...paths] }).reverse();

  const steps = new Map<string, Step[]>();
  for (const each of log) {
    for (const { before, after } of each.changes)
      if (before) addTo(steps, before.blob, { commit: each, path: before.path, blob: after?.blob });
  }
  return { steps, order: new Map(log.map((each, index) => [each, index])) };
}

function commitsThatEdited({ from, near }: Drift, steps: Map<string, Step[]>, texts: Sources): LoggedCommit[] {
  if (!from) return [];
  const editors = new Set<LoggedCommit>();
  const blocks = new Map([[from.blob, { from: (from.start ?? 1) - 1, to: from.end ?? 0 }]]);

  for (const [blob, block] of blocks) {
    // Two files may hold the same text. Only the blob leads on where the file had a name that is not known here.
    const all = steps.get(blob) ?? [];
    const own = all.filter(({ path }) => path === from.path || path === near?.path);
    for (const step of own.length > 0 ? own : all) {
      const [before, after] = [texts({ ...from, blob }), texts({ ...from, blob: step.blob ?? "" })];
      if (!step.blob) editors.add(step.commit);
      if (!step.blob || !before || !after) continue;

      const position = from.start ? followBlock({ before, after }, block) : 0;
      if (position !== undefined) {
        if (!blocks.has(step.blob)) blocks.set(step.blob, { from: position, to: position + block.to - block.from });
        continue;
      }
      const { kind, place } = describeEdit({ before, after }, block);
      if (kind !== "ambiguous") editors.add(step.commit);
      if (kind !== "deleted" && !blocks.has(step.blob)) blocks.set(step.blob, place);
    }
  }
  // A merge repeats what its branches did, so it is named only where it alone is the cause.
  const plain = [...editors].filter(({ parents }) => parents.length < 2);
  return plain.length > 0 ? plain : [...editors];
}
