/** Which commits edited or deleted cited lines. It follows them through each version of their file. */
import { remember } from "../../base/cache/cache.ts";
import { type LoggedCommit, logFiles } from "../../base/git/log.ts";
import { commonAncestor, readMailmaps } from "../../base/git/repository.ts";
import type { FileVersion } from "../../base/git/trees.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { describeCheckout, type Sources, withSources } from "../tracing/checkout.ts";
import type { CommitSummary, Drift } from "../tracing/drift.ts";
import { describeEdit } from "../tracing/edited-block.ts";
import { followBlock } from "../tracing/follow-block.ts";
import { blockOf, movedTo } from "../tracing/source-text.ts";
import { submoduleOf, type Target } from "../tracing/target.ts";
import { isBroken } from "../tracing/trace.ts";

type Broken = Drift & Required<Pick<Drift, "pin" | "from" | "target">>;

/** By a blob, the commits that turned it into another or deleted it. */
type Steps = Map<string | undefined, { commit: LoggedCommit; before?: FileVersion; after?: FileVersion }[]>;

/** Fills in `commits` for what is changed or gone, outside submodules. */
export function findCommits(drifts: readonly Drift[]): void {
  const broken = (drifts.filter(isBroken) as Broken[]).filter(({ target, from }) => !submoduleOf(target, from.path));
  for (const [target, own] of groupBy(broken, (drift) => drift.target)) {
    const { checkout } = target;
    own.sort((a, b) => a.citation.path.localeCompare(b.citation.path));
    const asked = own.map(({ pin, from, near }) => [pin.commit, from, near?.path]);
    const inputs = [target.commit, describeCheckout(checkout), readMailmaps(checkout.top), asked];
    const found = remember(checkout.cache, "commits", inputs, () => readCommits(target, own));
    for (const [index, drift] of own.entries()) drift.commits = found[index];
  }
}

function readCommits({ checkout, commit: head }: Target, drifts: readonly Broken[]): CommitSummary[][] {
  const files = drifts.flatMap(({ from, near = from }) => [from.path, near.path]);
  // Git tries every path on every file of every commit, so a few folders are far quicker than many files.
  const paths = [...new Set(files.map((path) => path.slice(0, path.lastIndexOf("/") + 1) || path))];
  const since = commonAncestor(checkout.top, [head, ...new Set(drifts.map(({ pin }) => pin.commit))]);
  const log = logFiles(checkout, { tips: [head], since, paths }).reverse();
  const allSteps = log.flatMap((commit) => commit.changes.map((change) => ({ commit, ...change })));
  const steps: Steps = groupBy(allSteps, ({ before }) => before?.blob);

  const laterVersions = ({ from }: Broken): FileVersion[] => {
    const blobs = new Set([from.blob]);
    for (const blob of blobs) for (const { after } of steps.get(blob) ?? []) blobs.add(after?.blob ?? blob);
    return Array.from(blobs, (blob) => ({ ...from, blob }));
  };
  return Array.from(withSources(checkout, drifts, laterVersions), ([drift, texts]) =>
    commitsThatEdited(drift, steps, texts)
      .sort((a, b) => b.index - a.index)
      .map(({ hash, author, authorDay, subject }) => ({ commit: hash, author, date: authorDay, subject })),
  );
}

function commitsThatEdited({ from, near }: Broken, steps: Steps, texts: Sources): LoggedCommit[] {
  const editors = new Set<LoggedCommit>();
  const blocks = new Map([[from.blob, blockOf(from)]]);
  for (const [blob, block] of blocks) {
    // Two files may hold the same text, so steps under the file's own names come first. It may have had others in between.
    const all = steps.get(blob) ?? [];
    const own = all.filter(({ before }) => before?.path === from.path || before?.path === near?.path);
    for (const { commit, after: next } of own.length > 0 ? own : all) {
      const [before, after] = [texts({ ...from, blob }), next && texts({ ...from, blob: next.blob })];
      if (!next) editors.add(commit);
      if (!next || !before || !after) continue;

      const position = from.start ? followBlock({ before, after }, block) : 0;
      const { kind, place } =
        position === undefined ? describeEdit({ before, after }, block) : { place: movedTo(block, position) };
      if (kind && kind !== "ambiguous") editors.add(commit);
      if (kind !== "deleted" && !blocks.has(next.blob)) blocks.set(next.blob, place);
    }
  }
  // A merge repeats what its branches did, so it is named only where it alone is the cause.
  const plain = [...editors].filter(({ parents }) => parents.length < 2);
  return plain.length > 0 ? plain : [...editors];
}
