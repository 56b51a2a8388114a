import type { Level } from "../../base/text/diagnostic.ts";
import type { Catalogue, CatalogueRecord, Finding, Place } from "../model/model.ts";

/** `message` says what was found, and what would be right. */
export type Problem = Place & { message: string };

/** Calls `compute` at most once for a catalogue, however many records need its result. */
export type Once = <Value>(compute: (catalogue: Catalogue) => Value) => Value;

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
  check?(record: CatalogueRecord, catalogue: Catalogue, once: Once): Problem[];
  /** In place of `check`, for a rule that leaves decisions alone. */
  checkFinding?(finding: Finding, catalogue: Catalogue, once: Once): Problem[];
}
