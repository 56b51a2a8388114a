/** Where citations are now: they are followed to HEAD, and from there through what is not committed. */
import { inMemory, rememberEach } from "../../base/cache/cache.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { describeCheckout } from "../tracing/checkout.ts";
import { type Cited, pinCitations, statedPin } from "../tracing/pins.ts";
import type { Place } from "../tracing/source-text.ts";
import { openTarget, type Target } from "../tracing/target.ts";
import { isBroken, type Trace, traceRanges, unknown } from "../tracing/trace.ts";
import { traceCitations } from "../tracing/trace-citations.ts";
import type { Edits } from "./working-tree.ts";

interface Position extends Pick<Trace, "state" | "reason" | "lacks"> {
  /** From the top of the repository. A deleted file has the path that it had, and no lines. */
  now: Place;
  /** It could not be followed, which leaves its own path and numbers. They are taken as those on the disk. */
  isAsWritten?: boolean;
}

export type Located = Cited & Position;

/** A server asks on every keystroke, so the positions are kept while HEAD stays. */
export function locateAtHead(head: Target, citations: readonly Cited[]): Located[] {
  const { checkout, commit } = head;
  const positions = rememberEach(inMemory(checkout.cache), citations, {
    name: "positions",
    inputs: [checkout.top, commit, describeCheckout(checkout)],
    keyOf: (cited) =>
      `${cited.record.source.path} ${cited.record.imported} ${statedPin(cited)} ${cited.item.fingerprint} ${formatCitation(cited.citation)}`,
    compute: (missing) => followToHead(head, missing),
  });
  const located = citations.map((cited, index) => ({ ...cited, ...(positions[index] as Position) }));
  // A missing pin or submodule may have been fetched since they were kept.
  const lacking = checkout.cache ? located.filter(({ lacks }) => lacks) : [];
  for (const [index, position] of followToHead(head, lacking).entries())
    Object.assign(lacking[index] as Located, position);
  return located;
}

function followToHead(head: Target, citations: readonly Cited[]): Position[] {
  const pinnings = head.commit ? pinCitations(head.checkout, citations) : [];
  const requests = citations.map(({ citation }, index) => ({ citation, ...pinnings[index] }));
  const traces = head.commit ? traceCitations(head, requests) : [];

  return requests.map(({ citation: { path, start, end }, pin, isUncommitted, ...unpinned }, index) => {
    const trace = traces[index] ?? unknown("The code is in no commit, so its lines can't be followed.");
    const found = isUncommitted ? undefined : placeAfter(trace);
    const now = found ?? { path: toRepositoryPath(head.checkout.repository, path), start, end };
    const { reason = trace.reason, lacks = trace.lacks } = unpinned;
    return { state: pin ? trace.state : "unknown", reason, lacks, now, isAsWritten: !found };
  });
}

function placeAfter({ state, from, to, near }: Trace): Place | undefined {
  const range = to ?? near;
  if (range) return { path: range.path, start: range.start, end: range.end };
  return state === "gone" && from ? { path: from.path } : undefined;
}

/** Carries positions across uncommitted edits. To reuse the tracing, "HEAD" and "disk" pose as pins and "edited" as a commit. */
export function followEdits(head: Target, located: readonly Located[], { changes, unsaved, texts }: Edits): Located[] {
  const files = new Map([...changes, ...unsaved].flatMap(({ after }) => (after ? [[after.path, after.blob]] : [])));
  const target = openTarget({ ...head.checkout, texts }, "edited", { files, submodules: [] });
  target.changes.set("HEAD", changes).set("disk", unsaved);

  const origins = located.flatMap((each) => {
    const pin = each.isAsWritten ? "disk" : "HEAD";
    const file = target.changes.get(pin)?.find(({ before }) => before?.path === each.now.path)?.before;
    return file ? { each, pin, from: { ...each.now, ...file } } : [];
  });
  const traces = new Map(traceRanges(target, origins).map((trace, index) => [origins[index]?.each, trace]));
  return located.map((each) => {
    const trace = traces.get(each);
    if (!trace) return each;
    const isWorse = each.state === "intact" ? trace.state !== "unknown" : each.state === "moved" && isBroken(trace);
    const { state, reason } = isWorse ? trace : each;
    return { ...each, state, reason, now: placeAfter(trace) ?? each.now };
  });
}
