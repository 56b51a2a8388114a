/** What a pipeline must know about the citations: which fail it, and which could not be checked. */
import { count, firstOf } from "../../../schema/wording.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { type Drift, isLive } from "../tracing/drift.ts";
import type { Cited, Pinning } from "../tracing/pins.ts";
import { isBroken } from "../tracing/trace.ts";

const IDS_NAMED = 5;

export interface DriftGate {
  /** Changed or gone. */
  broken: Drift[];
  /** Pinned to lines that can't be read at the pin. */
  unreadable: Drift[];
  /** Why some citations could not be checked, for lack of history or of the code. */
  blindSpot?: string;
}

export function judgeDrift(catalogue: Catalogue, drifts: readonly Drift[]): DriftGate {
  const live = drifts.filter((drift) => isLive(catalogue, drift));
  // With no numbers, it may only look like a path. A pin that was guessed from history counts only if it has the file.
  const unreadable = live.filter(
    ({ state, pin, from, citation }) =>
      state === "unknown" && citation.start && pin && (from || pin.source !== "history"),
  );
  return { broken: live.filter(isBroken), unreadable, blindSpot: describeUnchecked(live.filter(({ lacks }) => lacks)) };
}

/** One sentence about citations whose history is missing, with the first one's cure. Undefined for none. */
export function describeUnchecked(citations: readonly (Cited & Pinning)[]): string | undefined {
  const [first] = citations;
  const ids = firstOf([...new Set(citations.map(({ record }) => record.id))], IDS_NAMED);
  return first && `${count(citations.length, "citation")} could not be followed, in ${ids}. ${first.reason}`;
}

/** The same for those that a full clone could follow. */
export function describeShallow(citations: readonly (Cited & Pinning)[]): string | undefined {
  return describeUnchecked(citations.filter(({ lacks }) => lacks === "depth"));
}
