/** Where a record's citations are in the working tree, and which decisions cite the same code. */
import { isDefectSite } from "../../catalogue/model/evidence.ts";
import type { Catalogue, CatalogueRecord } from "../../catalogue/model/model.ts";
import { checkoutsAtHand } from "../drift/queue.ts";
import { citationsOf } from "../tracing/drift.ts";
import { type Located, locateCitations } from "./locate.ts";
import { isWithin } from "./place.ts";
import { openSubject } from "./subject.ts";

export interface RecordCode {
  /** None where the code is not at hand. */
  citations: Located[];
  decisions: CatalogueRecord[];
}

export function locateRecord(catalogue: Catalogue, record: CatalogueRecord, repos?: string[]): RecordCode {
  const cited = citationsOf(catalogue, [...new Set([record, ...catalogue.decisions])]);
  const code: RecordCode = { citations: [], decisions: [] };
  for (const checkout of checkoutsAtHand(catalogue, [record], repos)) {
    const entries = cited.filter(({ repository }) => repository === checkout.repository);
    const located = locateCitations(openSubject([checkout], checkout.top), entries);
    const own = located.filter((each) => each.record === record);
    const sites = own.filter(({ item }) => isDefectSite(item));
    const sharing = located.filter(
      (each) => each.record !== record && sites.some((site) => overlaps(site.now, each.now)),
    );
    code.citations.push(...own);
    code.decisions.push(...new Set(sharing.map((each) => each.record)));
  }
  return code;
}

function overlaps(a: Located["now"], b: Located["now"]): boolean {
  if (!a.start || !b.start) return isWithin(a.path, b.path) || isWithin(b.path, a.path);
  return a.path === b.path && a.start <= (b.end ?? b.start) && b.start <= (a.end ?? a.start);
}
