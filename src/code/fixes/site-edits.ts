/** Which commits edited a defect site, or the code beside it. */
import { type LoggedCommit, logFiles } from "../../base/git/log.ts";
import type { FileVersion } from "../../base/git/trees.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Checkout, readSources } from "../tracing/checkout.ts";
import type { Drift } from "../tracing/drift.ts";
import { followBlock } from "../tracing/follow-block.ts";
import { findNearbyEdit, type NearbyEdit } from "../tracing/nearby.ts";
import type { SourceText } from "../tracing/source-text.ts";
import type { CodeRange } from "../tracing/trace.ts";

/** `file` is any edit of a file that is cited whole. */
export type EditKind = "lines" | NearbyEdit["kind"] | "file";

export interface RawEdit {
  hash: string;
  kind: EditKind;
}

interface Step {
  hash: string;
  before: FileVersion;
  after: FileVersion;
}

/**
 * For sites whose own lines are unchanged, oldest first. Today's lines are followed back to each commit, and not forward
 * from the pin, so that an edit is still found once the site has been re-pointed past it.
 */
export function findEditsBeside(
  checkout: Checkout,
  range: { until: string; since?: string },
  sites: readonly Drift[],
  counts: (site: Drift, hash: string) => boolean,
): Map<Drift, RawEdit[]> {
  const edits = new Map<Drift, RawEdit[]>();
  if (sites.length === 0) return edits;
  const pathsOf = ({ from, to }: Drift): string[] => [from?.path ?? [], to?.path ?? []].flat();
  const log = logFiles(checkout, {
    tips: [range.until],
    since: range.since,
    paths: [...new Set(sites.flatMap(pathsOf))],
  }).reverse();
  const steps = log.filter(({ parents }) => parents.length < 2).flatMap(toSteps);
  const stepsByPath = groupBy(steps, ({ after }) => after.path);

  for (const own of groupBy(sites, ({ to }) => to?.path).values()) {
    const inFile = [...new Set(own.flatMap(pathsOf))].flatMap((path) => stepsByPath.get(path) ?? []);
    const relevant = inFile.filter(({ hash }) => own.some((site) => counts(site, hash)));
    const files = [own[0]?.to ?? [], ...relevant.map(({ before, after }) => [before, after])].flat();
    const textOf = readSources(checkout, files);
    for (const site of own) {
      const found = relevant.flatMap((step) => {
        const kind = site.to && counts(site, step.hash) && classifyEdit(site.to, step, textOf);
        return kind ? [{ hash: step.hash, kind }] : [];
      });
      edits.set(site, found);
    }
  }
  return edits;
}

function toSteps({ hash, changes }: LoggedCommit): Step[] {
  return changes.flatMap(({ before, after }) =>
    before && after && before.blob !== after.blob ? { hash, before, after } : [],
  );
}

function classifyEdit(
  site: CodeRange,
  step: Step,
  textOf: (file: FileVersion) => SourceText | undefined,
): EditKind | undefined {
  const { start, end = start } = site;
  if (!start || !end) return "file";
  const [today, before, after] = [site, step.before, step.after].map(textOf);
  if (!today || !before || !after) return undefined;

  const blockAt = (from: number) => ({ from, to: from + end - start + 1 });
  const inAfter = followBlock({ before: today, after }, blockAt(start - 1));
  const inBefore = inAfter === undefined ? undefined : followBlock({ before: after, after: before }, blockAt(inAfter));
  if (inAfter === undefined || inBefore === undefined) return undefined;
  return findNearbyEdit({ before, after }, blockAt(inBefore), inAfter)?.kind;
}
