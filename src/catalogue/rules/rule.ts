import type { Level } from "../../base/text/diagnostic.ts";
import type { Catalogue, CatalogueRecord, Place } from "../model/model.ts";

export interface Problem {
  place: Place;
  /** What was found, and what would be right. */
  message: string;
}

/** Fields that differ from a valid finding's, by file name. `body` is the markdown. */
export type Example = Record<string, Record<string, unknown>>;

export interface Rule {
  name: string;
  level: Level;
  /** Why it exists. With the examples, this feeds both docs/records.md and the rule's test. */
  reason: string;
  bad: Example;
  good: Example;
  /** Fields that must be valid for the rule to judge a record, so that one mistake is reported once. */
  needs?: string[];
  /** Does any work on the whole catalogue once, and returns the check of one record. */
  prepare(catalogue: Catalogue): (record: CatalogueRecord) => Problem[];
}
