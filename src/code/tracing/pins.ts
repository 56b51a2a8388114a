/** Which commit a citation's line numbers refer to. */
import { lookUpObjects } from "../../base/git/objects.ts";
import type { Citation } from "../../catalogue/model/cite.ts";
import type { CatalogueRecord, Evidence } from "../../catalogue/model/model.ts";
import { type Checkout, SHALLOW_ADVICE } from "./checkout.ts";
import { fingerprintFor } from "./fingerprint.ts";
import { citationKey, findIntroductions, type Introduction } from "./introductions.ts";
import { type Lost, recoverPins } from "./lost-pins.ts";
import type { CodeRange } from "./target.ts";
import type { Trace } from "./trace.ts";

export interface Cited {
  record: CatalogueRecord;
  item: Evidence;
  citation: Citation;
}

/** A pin, or the reason that there is none. */
export interface Pinning extends Partial<Pick<Trace, "reason" | "lacks">> {
  /** `commit` is a full hash. */
  pin?: { commit: string; source: "item" | "record" | "history" };
  /** Where the lines are at a pin that stands in for a lost one. */
  place?: CodeRange;
  /** The commit that adds it will be its pin. */
  isUncommitted?: boolean;
}

export const statedPin = ({ item, record }: Cited): string | undefined => item.commit ?? record.commit;

/** One answer for each citation, in order. */
export function pinCitations(checkout: Checkout, citations: readonly Cited[]): Pinning[] {
  const nameOf = (cited: Cited): string => (statedPin(cited) ? `${statedPin(cited)}^{commit}` : "");
  const commits = lookUpObjects(checkout.top, citations.map(nameOf));
  // A shallow clone lacks commits that still exist, so there a missing pin is no sign of a squash.
  const isCutOff = (cited: Cited): boolean => checkout.shallow && statedPin(cited) !== undefined;
  const unpinned = citations.filter((cited) => !commits.has(nameOf(cited)) && !isCutOff(cited));
  const introductions = findIntroductions(checkout, [...new Set(unpinned.map(({ record }) => record))]);

  const pinnings = citations.map((cited): Pinning & { lost?: Lost } => {
    const commit = commits.get(nameOf(cited))?.hash;
    if (commit) return { pin: { commit, source: cited.item.commit ? "item" : "record" } };
    if (isCutOff(cited)) return tooShallow(`Commit ${statedPin(cited)} is not in this clone.`);
    return pinByHistory(checkout, cited, introductions.get(cited.record));
  });
  const allLost = pinnings.flatMap(({ lost }) => lost ?? []);
  const recovered = recoverPins(checkout, allLost);
  return pinnings.map(({ lost, ...pinning }) => {
    const found = lost && recovered.get(lost);
    return found ? { pin: { commit: found.pin, source: "history" }, place: found.from } : pinning;
  });
}

const tooShallow = (problem: string): Pinning => ({ reason: `${problem} ${SHALLOW_ADVICE}`, lacks: "depth" });

/** For a citation that states no commit, or one that the clone lacks. One that is `lost` may still be recovered. */
function pinByHistory(
  { shallow }: Checkout,
  cited: Cited,
  known?: Map<string, Introduction>,
): Pinning & { lost?: Lost } {
  const { record, item, citation } = cited;
  const [hash, fingerprint] = [statedPin(cited), fingerprintFor(citation, item.fingerprint)];
  const introduction = known?.get(citationKey(citation, hash));
  if (shallow && introduction?.parents.length === 0) return tooShallow("It has no pin.");

  // An imported citation is older than the commit that added its record, so that commit can't be its pin.
  const cameWithImport = !fingerprint && record.imported && (introduction ? introduction.isNewRecord : !known?.size);
  const dated = cameWithImport ? undefined : introduction;
  if (dated && (!citation.start || !(hash || fingerprint || dated.hidesVersions)))
    return { pin: { commit: dated.hash, source: "history" } };
  if (known && !introduction && !hash && !cameWithImport)
    return { reason: "It has no pin, and is not committed yet.", isUncommitted: true };

  const mayBeFound = fingerprint || (dated && !(hash && record.imported));
  const lost = { citation, fingerprint, introduction: dated, isUnpinned: !hash };
  return { ...whyUnpinned(cited, lost), lost: mayBeFound ? lost : undefined };
}

function whyUnpinned(cited: Cited, { introduction, fingerprint }: Lost): Pinning {
  const hash = statedPin(cited);
  const cure = "say where the lines are with `findings verify`";
  if (hash) return { reason: `Commit ${hash} is not in this clone. Fetch it, or ${cure}.`, lacks: "commit" };
  if (introduction && !fingerprint)
    return { reason: `It has no pin, and came in a squash that changed its file. Read the code, and ${cure}.` };
  if (introduction)
    return { reason: `Its lines were edited before they were committed. Read the code, and ${cure}.`, lacks: "commit" };
  if (cited.record.imported)
    return { reason: "It was imported with no pin, so its age is unknown. Set `commit` once you know it." };
  return { reason: "It has no pin. Set `commit` to the revision that its numbers refer to." };
}
