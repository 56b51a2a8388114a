/** What a pipeline must know about the citations: which fail it, and which could not be checked. */
import { count, firstOf } from "../../../schema/wording.ts";
import type { Wording } from "../../base/text/errors.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { type Drift, isBroken, isLive } from "../tracing/drift.ts";
import type { Cited, Pinning } from "../tracing/pins.ts";

const IDS_NAMED = 5;

export interface DriftGate {
  /** Changed or gone, or pinned to lines that can't be found at the pin. */
  broken: Drift[];
  /** Why some citations could not be checked, for lack of history or of the code. */
  blindSpot?: Wording;
}

export function judgeDrift(catalogue: Catalogue, drifts: readonly Drift[]): DriftGate {
  const live = drifts.filter((drift) => isLive(catalogue, drift));
  // With no numbers, it may be a word that only looks like a path.
  const unfound = live.filter(({ state, pin, citation }) => state === "unknown" && pin && citation.start);
  const unchecked = describeUnchecked(live.filter(({ lacks }) => lacks));
  const isNoneFound = !drifts.some(({ from, lacks }) => from || lacks === "depth") && (unfound.length > 0 || unchecked);
  const hint = "If the code is in another repository, name a clone of it with --repo.";
  const blindSpot = isNoneFound ? `${unchecked ?? "None of the cited files was found."} ${hint}` : unchecked;
  return { broken: [...live.filter(isBroken), ...unfound], blindSpot };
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
