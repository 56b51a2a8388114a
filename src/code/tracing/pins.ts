/** Which commit a citation's line numbers refer to. */

import { lookUpObjects } from "../../base/git/trees.ts";
import type { Citation } from "../../catalogue/model/cite.ts";
import type { CatalogueRecord, Evidence } from "../../catalogue/model/model.ts";
import { type Checkout, SHALLOW_ADVICE } from "./checkout.ts";
import { citationKey, findIntroductions } from "./introductions.ts";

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
  reason?: string;
  /** It has a pin or may have one, which this clone can't reach: it is shallow, lacks that commit, or is not at hand. */
  lacks?: "depth" | "commit" | "clone";
  /** The commit that adds it will be its pin. */
  isUncommitted?: boolean;
}

/** One answer for each citation, in order. */
export function pinCitations(checkout: Checkout, citations: readonly Cited[]): Pinning[] {
  const stated = ({ item, record }: Cited): string | undefined => item.commit ?? record.commit;
  const names = citations.flatMap((cited) => stated(cited) ?? []).map((hash) => `${hash}^{commit}`);
  const commits = lookUpObjects(checkout.top, names);
  const resolved = (cited: Cited): string | undefined => commits.get(`${stated(cited)}^{commit}`)?.hash;

  // A shallow clone lacks commits that still exist, so there a missing pin is no sign of a squash.
  const needsHistory = (cited: Cited): boolean =>
    !resolved(cited) &&
    checkout.cataloguePrefix !== undefined &&
    !(stated(cited) && (checkout.shallow || cited.record.imported));
  const records = new Set(citations.filter(needsHistory).map(({ record }) => record));
  const introductions = findIntroductions(checkout, [...records]);

  const pinOf = (cited: Cited): Pinning => {
    const [hash, commit] = [stated(cited), resolved(cited)];
    if (commit) return { pin: { commit, source: cited.item.commit ? "item" : "record" } };
    if (needsHistory(cited)) {
      const known = introductions.get(cited.record);
      const introduction = known?.get(citationKey(cited.citation, hash));
      // What came with an import is older than its file. What people added since is not.
      const cameWithImport = cited.record.imported && (introduction ? introduction.isNewRecord : !known?.size);
      if (introduction?.parents === 0 && checkout.shallow)
        return { reason: `It has no pin. ${SHALLOW_ADVICE}`, lacks: "depth" };
      if (introduction && !cameWithImport) return { pin: { commit: introduction.commit, source: "history" } };
      if (!hash && !cameWithImport) return { reason: "It has no pin, and is not committed yet.", isUncommitted: true };
    }
    const missing = `Commit ${hash} is not in this clone.`;
    if (hash && checkout.shallow) return { reason: `${missing} ${SHALLOW_ADVICE}`, lacks: "depth" };
    if (hash) return { reason: `${missing} Fetch it.`, lacks: "commit" };
    if (cited.record.imported)
      return { reason: "It was imported with no pin, so its age is unknown. Set `commit` once you know it." };
    return { reason: "It has no pin. Set `commit` to the revision that its numbers refer to." };
  };
  return citations.map(pinOf);
}
