import type { DateOrder } from "../../../schema/date.ts";
import type { Context, Draft } from "../pipeline/draft.ts";
import type { LabelledCell, LabelledRow } from "./labelled-row.ts";
import type { Role } from "./names.ts";

/** A row, and the draft that is being made of it. */
export interface RowReader extends Context {
  row: LabelledRow;
  dateOrder?: DateOrder;
  draft: Draft & Required<Pick<Draft, "links" | "guesses">>;
  /** The filled cells that hold this. */
  cells(role: Role): LabelledCell[];
  /** Into `extra`. `undefined` says that the source has nothing under that key. */
  keep(key: string, value: string | undefined): void;
  doubt(message: string): void;
  /** Notes a value whose meaning only the user knows. */
  ask(field: "status" | "severity", text: string): void;
}
