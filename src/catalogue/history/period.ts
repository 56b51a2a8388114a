/** The stretch of history that a report covers. */
import { readDate } from "../../../schema/date.ts";
import { commitsAfter, commitTime } from "../../base/git/log.ts";
import { commonAncestor, findRepository, resolveCommit } from "../../base/git/repository.ts";
import { UsageError } from "../../base/text/errors.ts";
import { addDays, dayOf, daysOfWeek, weekOf } from "./calendar.ts";
import type { RecordEdit } from "./changes.ts";

const DEFAULT_DAYS = 7;

/** One end of a period: a day, which it includes, or a commit. */
export interface Bound {
  label: string;
  day?: string;
  commit?: string;
}

export interface Period {
  since: Bound;
  /** Without it, the period runs up to the work tree. */
  until?: Bound;
  includes(event: Pick<RecordEdit, "commit">): boolean;
}

/** `since` and `until` as people type them: a date, an ISO week, `14d`, `2w` or a revision. */
export function readPeriod(dir: string, today: string, typed: { since?: string; until?: string } = {}): Period {
  const until = typed.until === undefined ? undefined : readBound(dir, today, "until", typed.until);
  const lastDay = until?.commit ? dayOf(commitTime(dir, until.commit)) : (until?.day ?? today);
  const since =
    typed.since === undefined ? dayBound(addDays(lastDay, -DEFAULT_DAYS)) : readBound(dir, today, "since", typed.since);
  if (until && isLater(dir, since, until))
    throw new UsageError(
      (spell) => `${spell("since")} ${since.label} is later than ${spell("until")} ${until.label}. Swap them.`,
    );
  const later = since.commit ? commitsAfter(dir, since.commit, until?.commit ?? "HEAD") : undefined;
  return periodBetween(since, until, today, later);
}

function isLater(dir: string, a: Bound, b: Bound): boolean {
  if (a.day && b.day) return a.day > b.day;
  return !!a.commit && !!b.commit && a.commit !== b.commit && commonAncestor(dir, [a.commit, b.commit]) === b.commit;
}

/** The last seven days, for which git is not asked. */
export function recentPeriod(today: string): Period {
  return periodBetween(dayBound(addDays(today, -DEFAULT_DAYS)), undefined, today);
}

/** `later` holds the period's commits, if it starts at one. */
function periodBetween(since: Bound, until: Bound | undefined, today: string, later?: Set<string>): Period {
  const includes: Period["includes"] = ({ commit }) => {
    if (!commit) return !until || (until.day !== undefined && until.day >= today);
    const day = dayOf(commit.time);
    return (later ? later.has(commit.hash) : day >= (since.day ?? day)) && day <= (until?.day ?? day);
  };
  return { since, until, includes };
}

/** `since 2026-01-05`, or `from v1.2 to 2026-01-11`. */
export function describePeriod({ since, until }: Period): string {
  return until ? `from ${since.label} to ${until.label}` : `since ${since.label}`;
}

function dayBound(day: string): Bound {
  return { label: day, day };
}

function readBound(dir: string, today: string, end: "since" | "until", typed: string): Bound {
  const text = typed.trim();
  const mistake = (what: string): UsageError => new UsageError((spell) => `${spell(end)} ${what}`);
  const [, amount, unit] = /^(\d{1,3}) ?(d|w)(?:(?:ay|eek)s?)?(?: ago)?$/i.exec(text) ?? [];
  if (amount) return dayBound(addDays(today, -Number(amount) * (unit?.toLowerCase() === "w" ? 7 : 1)));
  if (/^(?:today|yesterday)$/i.test(text)) return dayBound(addDays(today, text.toLowerCase() === "today" ? 0 : -1));

  const [, year, number] = /^(\d{4})-?W(\d{1,2})$/i.exec(text) ?? [];
  if (number) {
    const week = `${year}-W${number.padStart(2, "0")}`;
    const { first, last } = daysOfWeek(week);
    if (weekOf(first) !== week) throw mistake(`"${typed}": ${year} has no week ${Number(number)}.`);
    return dayBound(end === "since" ? first : last);
  }

  // The tag 1.2.24 also reads as a date, so only the ISO spelling goes before a revision.
  const reading = readDate(text);
  const commit = "date" in reading && reading.date === text ? undefined : resolveCommit(dir, text);
  if (commit) return { label: text, commit };
  if ("date" in reading) return dayBound(reading.date);
  if (/^\d+[-./]\d+[-./]\d+$/.test(text)) throw mistake(reading.problem);
  throw mistake(`"${typed}" is neither a date nor a revision. ${adviceOnRevisions(dir)}`);
}

function adviceOnRevisions(dir: string): string {
  const repository = findRepository(dir);
  if (!repository) return "The catalogue is in no git repository, so write a date, as YYYY-MM-DD.";
  if (repository.shallow) return "This is a shallow clone, which may lack it: run `git fetch --unshallow`.";
  return "Write YYYY-MM-DD, a week such as 2026-W02, a span such as 14d, or a commit, branch or tag.";
}
