/** Where citations are at HEAD. */
import type { Repository } from "../../../schema/config.ts";
import { inMemory, rememberEach } from "../../base/cache/cache.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { type Cited, type Pinning, pinCitations } from "../tracing/pins.ts";
import { endsInPath, fileName, type Target } from "../tracing/target.ts";
import type { CodeRange, Trace } from "../tracing/trace.ts";
import { traceCitations } from "../tracing/trace-citations.ts";

export interface Entry extends Cited {
  /** The cited path, from the top of the repository. */
  path: string;
}

export interface Position extends Pick<Trace, "state" | "reason">, Pick<Pinning, "lacks"> {
  /** Absent when it could not be followed, which leaves only its own path and numbers. */
  range?: CodeRange;
  /** Its file is deleted, and `range` has the path that it had. */
  isDeleted?: boolean;
}

export function toEntry({ record, item, citation }: Cited, repository: Repository): Entry {
  return { record, item, citation, path: toRepositoryPath(repository, citation.path) };
}

/** One position for each entry, in order. A server asks on every keystroke, so they are cached while HEAD stays. */
export function positionsAt(head: Target, entries: readonly Entry[]): Position[] {
  const { top, shallow, repository, cache } = head.checkout;
  return rememberEach(inMemory(cache), entries, {
    name: "positions",
    inputs: [top, shallow, repository, head.commit],
    keyOf: ({ record, item, citation }) =>
      `${record.source.path} ${record.imported} ${item.commit ?? record.commit} ${item.fingerprint} ${formatCitation(citation)}`,
    compute: (missing) => followTo(head, missing),
  });
}

function followTo(head: Target, entries: readonly Entry[]): Position[] {
  const pinnings = pinCitations(head.checkout, entries);
  const requests = entries.map(({ citation }, index) => ({
    citation,
    pin: pinnings[index]?.pin?.commit ?? head.commit,
    place: pinnings[index]?.place,
  }));
  return traceCitations(head, requests).map(({ state, reason, from, to, near }, index) => {
    const { pin, isUncommitted, ...unpinned } = pinnings[index] ?? {};
    const isDeleted = state === "gone" && !near;
    const range = isDeleted && from ? { path: from.path, blob: from.blob } : (to ?? near);
    if (pin) return { state, reason, range, isDeleted };
    // With no pin, the numbers are taken as HEAD's. Those of a citation that is not committed are the disk's.
    return { state: "unknown", reason, ...unpinned, range: isUncommitted ? undefined : range };
  });
}

/** Which of these files a citation may mean: the one that it names, or else those whose path ends in it. */
export function matchAmong(paths: Iterable<string>): (entry: Entry) => string[] {
  const byName = groupBy(paths, fileName);
  return ({ path, citation }) => {
    const candidates = byName.get(fileName(path)) ?? [];
    const named = candidates.filter((each) => each.normalize() === path.normalize());
    return named.length > 0 ? named : candidates.filter((each) => endsInPath(each, citation.path));
  };
}
