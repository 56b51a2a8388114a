import { UsageError } from "../../base/text/errors.ts";
import { dayOf } from "./calendar.ts";

/** Today in UTC, or the day of SOURCE_DATE_EPOCH, which makes a build or a report reproducible. */
export function today(): string {
  const epoch = process.env.SOURCE_DATE_EPOCH?.trim();
  if (!epoch) return dayOf(Date.now());
  if (/^\d{1,11}$/.test(epoch)) return dayOf(Number(epoch) * 1000);
  throw new UsageError(
    `SOURCE_DATE_EPOCH is "${epoch}". Set it to the seconds since 1970, as \`date +%s\` prints them.`,
  );
}
