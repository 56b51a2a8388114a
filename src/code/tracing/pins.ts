/** Which commit a citation's line numbers refer to. */

import { lookUpObjects } from "../../base/git/objects.ts";
import type { Citation } from "../../catalogue/model/cite.ts";
import type { CatalogueRecord, Evidence } from "../../catalogue/model/model.ts";
import { type Checkout, SHALLOW_ADVICE } from "./checkout.ts";
import { fingerprintFor } from "./fingerprint.ts";
import { citationKey, findIntroductions, type Introduction } from "./introductions.ts";
import { type Lost, recoverPins } from "./lost-pins.ts";
import type { CodeRange } from "./trace.ts";

export interface Cited {
  record: CatalogueRecord;
  item: Evidence;
  citation: Citation;
}

export interface Pin {
  /** The full hash. */
  commit: string;
  source: "item" | "record" | "history";
}

/** A pin, or the reason that there is none. */
export interface Pinning {
  pin?: Pin;
  /** Where the lines are at a pin that stands in for a lost one. */
  place?: CodeRange;
  reason?: string;
  /** It has a pin or may have one, which this clone can't reach: it is shallow, lacks that commit, or is not at hand. */
  lacks?: "depth" | "commit" | "clone";
  /** The commit that adds it will be its pin. */
  isUncommitted?: boolean;
}

const statedPin = ({ item, record }: Cited): string | undefined => item.commit ?? record.commit;

/** One answer for each citation, in order. */
export function pinCitations(checkout: Checkout, citations: readonly Cited[]): Pinning[] {
  const names = citations.flatMap((cited) => statedPin(cited) ?? []).map((hash) => `${hash}^{commit}`);
  const commits = lookUpObjects(checkout.top, names);
  const resolved = (cited: Cited): string | undefined => commits.get(`${statedPin(cited)}^{commit}`)?.hash;
  const inHistory = pinByHistory(
    checkout,
    citations.filter((cited) => !resolved(cited)),
  );
  return citations.map((cited) => {
    const commit = resolved(cited);
    return commit
      ? { pin: { commit, source: cited.item.commit ? "item" : "record" } }
      : (inHistory.get(cited) as Pinning);
  });
}

/** For citations that state no commit, or one that the clone lacks. */
function pinByHistory(checkout: Checkout, citations: readonly Cited[]): Map<Cited, Pinning> {
  // A shallow clone lacks commits that still exist, so there a missing pin is no sign of a squash.
  const isCutOff = (cited: Cited): boolean => checkout.shallow && statedPin(cited) !== undefined;
  const records = new Set(citations.filter((cited) => !isCutOff(cited)).map(({ record }) => record));
  const introductions = findIntroductions(checkout, checkout.cataloguePrefix === undefined ? [] : [...records]);

  const pinnings = new Map<Cited, Pinning>();
  const lost: (Lost & { cited: Cited })[] = [];
  for (const cited of citations) {
    const { record, item, citation } = cited;
    const [hash, known] = [statedPin(cited), introductions.get(record)];
    const introduction = known?.get(citationKey(citation, hash));
    const fingerprint = fingerprintFor(citation, item.fingerprint);
    // What came with an import is older than its file. What people added since is not.
    const cameWithImport = !fingerprint && record.imported && (introduction ? introduction.isNewRecord : !known?.size);
    const dated = cameWithImport ? undefined : introduction;

    if (isCutOff(cited) || (checkout.shallow && introduction?.parents === 0)) {
      const problem = hash ? `Commit ${hash} is not in this clone.` : "It has no pin.";
      pinnings.set(cited, { reason: `${problem} ${SHALLOW_ADVICE}`, lacks: "depth" });
    } else if (dated && (!citation.start || !(hash || fingerprint || dated.hidesVersions)))
      pinnings.set(cited, { pin: { commit: dated.commit, source: "history" } });
    else if (known && !introduction && !hash && !cameWithImport)
      pinnings.set(cited, { reason: "It has no pin, and is not committed yet.", isUncommitted: true });
    else {
      pinnings.set(cited, whyUnpinned(cited, dated, fingerprint));
      if (fingerprint || (dated && !(hash && record.imported)))
        lost.push({ cited, citation, fingerprint, introduction: dated, isUnpinned: !hash });
    }
  }

  const recovered = recoverPins(checkout, lost);
  for (const [index, { cited }] of lost.entries()) {
    const found = recovered[index];
    if (found) pinnings.set(cited, { pin: { commit: found.commit, source: "history" }, place: found.place });
  }
  return pinnings;
}

function whyUnpinned(cited: Cited, dated?: Introduction, fingerprint?: string): Pinning {
  const hash = statedPin(cited);
  const cure = "say where the lines are with `findings verify`";
  if (hash) return { reason: `Commit ${hash} is not in this clone. Fetch it, or ${cure}.`, lacks: "commit" };
  if (dated && !fingerprint)
    return { reason: `It has no pin, and came in a squash that changed its file. Read the code, and ${cure}.` };
  if (dated)
    return { reason: `Its lines were edited before they were committed. Read the code, and ${cure}.`, lacks: "commit" };
  if (cited.record.imported)
    return { reason: "It was imported with no pin, so its age is unknown. Set `commit` once you know it." };
  return { reason: "It has no pin. Set `commit` to the revision that its numbers refer to." };
}
