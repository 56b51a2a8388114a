import { type DateOrder, readDate } from "../../../../schema/date.ts";
import { type Origin, problemAt, refusal } from "../../pipeline/draft.ts";

/** Undefined for words that are no date. A date that reads two ways stops the import. */
export function readDay(text: string, origin: Origin, order?: DateOrder): string | undefined {
  const reading = readDate(text, order);
  if ("date" in reading) return reading.date;
  if (order || "problem" in readDate(text, "day-first")) return undefined;
  const advice = "Pass --date-order day-first or --date-order month-first.";
  throw refusal(problemAt(origin, `The date "${text}" is ambiguous: it could be day first or month first. ${advice}`));
}
