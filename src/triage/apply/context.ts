import type { Choice, RecordedChange, Value } from "../../../schema/meeting.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import type { FileChange } from "../../catalogue/write/write.ts";

/** The catalogue before the outcome, and with the steps so far. */
export interface ApplyContext {
  before: Catalogue;
  now: Catalogue;
  /** Adds to `now`, or throws. */
  stage(files: FileChange[]): void;
  date: string;
  repo?: string[];
}

export interface Target {
  id: string;
  runtime?: string;
}

export interface ChangeResult {
  choice: Choice;
  change: RecordedChange;
  target: Target;
  state: "applied" | "conflict" | "withheld" | "unchanged";
  /** The field's value in the catalogue. */
  found?: Value;
}
