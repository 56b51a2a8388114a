/** Which commits edited the code beside a defect site whose own lines are unchanged. */
import { type LogRange, logFiles } from "../../base/git/log.ts";
import type { FileVersion } from "../../base/git/trees.ts";
import { addTo, groupBy } from "../../catalogue/model/group.ts";
import { type Checkout, type Sources, withSources } from "../tracing/checkout.ts";
import type { Drift } from "../tracing/drift.ts";
import { followBlock } from "../tracing/follow-block.ts";
import { findNearbyEdit, type NearbyEdit } from "../tracing/nearby.ts";
import { blockOf, movedTo } from "../tracing/source-text.ts";
import type { CodeRange } from "../tracing/target.ts";

export interface Edit {
  hash: string;
  /** `file` is any edit of a file that is cited whole. */
  kind: "lines" | NearbyEdit["kind"] | "file";
}

type Step = { hash: string; before: FileVersion; after: FileVersion };
type Asked = { site: Drift; steps: Step[] };

/**
 * Oldest first. Today's lines are followed back to each commit, and not forward from the pin, so that an edit is still
 * found once the site has been re-pointed past it.
 */
export function findEditsBeside(
  checkout: Checkout,
  range: LogRange,
  sites: readonly Drift[],
  counts: (site: Drift, hash: string) => boolean,
): Map<Drift, Edit[]> {
  const pathsOf = (some: readonly Drift[]): string[] => [
    ...new Set(some.flatMap(({ from, to }) => [from?.path ?? [], to?.path ?? []].flat())),
  ];
  const log = logFiles(checkout, { ...range, paths: pathsOf(sites) }).filter(({ parents }) => parents.length < 2);
  const allSteps = log
    .reverse()
    .flatMap(({ hash, changes }) =>
      changes.flatMap(({ before, after }) =>
        before && after && before.blob !== after.blob ? { hash, before, after } : [],
      ),
    );
  const stepsByPath = groupBy(allSteps, ({ after }) => after.path);

  const asked = [...groupBy(sites, ({ to }) => to?.path).values()].flatMap((inFile) => {
    const steps = pathsOf(inFile).flatMap((path) => stepsByPath.get(path) ?? []);
    return inFile.map((site) => ({ site, steps: steps.filter(({ hash }) => counts(site, hash)) }));
  });
  const filesOf = ({ site, steps }: Asked) => [site.to, ...steps.flatMap(({ before, after }) => [before, after])];
  const edits = new Map<Drift, Edit[]>();
  for (const [{ site, steps }, texts] of withSources(checkout, asked, filesOf)) {
    for (const step of steps) {
      const kind = site.to && classifyEdit(site.to, step, texts);
      if (kind) addTo(edits, site, { hash: step.hash, kind });
    }
  }
  return edits;
}

function classifyEdit(site: CodeRange, step: Step, texts: Sources): Edit["kind"] | undefined {
  if (!site.start) return "file";
  const [today, before, after] = [site, step.before, step.after].map(texts);
  if (!today || !before || !after) return undefined;

  const block = blockOf(site);
  const inAfter = followBlock({ before: today, after }, block);
  if (inAfter === undefined) return undefined;
  const inBefore = followBlock({ before: after, after: before }, movedTo(block, inAfter));
  return inBefore === undefined
    ? undefined
    : findNearbyEdit({ before, after }, movedTo(block, inBefore), inAfter)?.kind;
}
