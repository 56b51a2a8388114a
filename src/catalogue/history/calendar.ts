/** Days (`2026-01-05`) and ISO weeks (`2026-W02`), all in UTC. Both sort as text. Also runs in the browser. */

const DAY = 86_400_000;

/** The day of an ISO time, or of a count of milliseconds. */
export function dayOf(time: string | number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export function addDays(day: string, days: number): string {
  return dayOf(Date.parse(day) + days * DAY);
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY;
}

function mondayBefore(day: string): string {
  return addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
}

/** A week belongs to the year that holds its Thursday. */
export function weekOf(day: string): string {
  const thursday = addDays(mondayBefore(day), 3);
  const year = thursday.slice(0, 4);
  const number = Math.floor(daysBetween(`${year}-01-01`, thursday) / 7) + 1;
  return `${year}-W${String(number).padStart(2, "0")}`;
}

/** A week's Monday and Sunday. The fourth of January always lies in week 1. */
export function daysOfWeek(week: string): { first: string; last: string } {
  const first = addDays(mondayBefore(`${week.slice(0, 4)}-01-04`), (Number(week.slice(6)) - 1) * 7);
  return { first, last: addDays(first, 6) };
}

/** Every week that holds a day from `first` to `last`. */
export function weeksBetween(first: string, last: string): string[] {
  const weeks: string[] = [];
  for (let day = mondayBefore(first); day <= last; day = addDays(day, 7)) weeks.push(weekOf(day));
  return weeks;
}
