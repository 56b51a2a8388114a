const MONTHS = "january february march april may june july august september october november december".split(" ");

/** The day is taken as written, so a time and its zone never move it. */
const TIME = /(?:T|,?\s+(?:at\s+)?)\d{1,2}:\d{2}.*$/i;

export type DateReading = { date: string } | { problem: string };
export type DateOrder = "day-first" | "month-first";

/** Reads a day as people spell it, into `YYYY-MM-DD`. `order` settles a date such as 01/02/2026. */
export function readDate(written: string, order?: DateOrder): DateReading {
  const notADate = { problem: `"${written}" is not a date. Write it as YYYY-MM-DD.` };
  if (written.length > 64) return notADate;

  const day = written
    .trim()
    .replace(TIME, "")
    .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+/i, "")
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/i, "")
    .replace(/^(\d{4})(\d{2})(\d{2})$/, "$1-$2-$3");
  const [a, b, c, ...rest] = day.split(/[\s,./-]+/).filter(Boolean);
  if (!a || !b || !c || rest.length > 0) return notADate;

  let parts: [year: string, month: string, day: string];
  if (a.length === 4 && !monthNamed(a)) parts = [a, b, c];
  else if (monthNamed(a)) parts = [c, a, b];
  else if (monthNamed(b) || Number(a) > 12 || Number(a) === Number(b)) parts = [c, b, a];
  else if (Number(b) > 12 || order === "month-first") parts = [c, a, b];
  else if (order === "day-first" || day.includes(".")) parts = [c, b, a];
  else if (!/^\d+$/.test(a + b + c)) return notADate;
  else return { problem: `"${written}" could be day first or month first. Write it as YYYY-MM-DD.` };

  const [year, month] = [parts[0].length === 2 ? `20${parts[0]}` : parts[0], String(monthNamed(parts[1]) || parts[1])];
  const date = `${year}-${month.padStart(2, "0")}-${parts[2].padStart(2, "0")}`;
  if (!/^\d{4}-\d{2}-\d{2}$/.test(date)) return notADate;
  const exists = !Number.isNaN(Date.parse(date)) && new Date(date).toISOString().startsWith(date);
  return exists ? { date } : { problem: `"${written}" is not a day of the calendar. Write a real one as YYYY-MM-DD.` };
}

/** 1 to 12, or 0 for a word that names no month. */
function monthNamed(word: string): number {
  return word.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(word.toLowerCase())) + 1;
}
