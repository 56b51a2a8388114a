import { expect, test } from "vitest";
import { daysOfWeek, weekOf } from "../../src/catalogue/history/calendar.ts";

test.each([
  ["2020-W53", "2020-12-28", "2021-01-03"],
  ["2021-W01", "2021-01-04", "2021-01-10"],
  ["2022-W52", "2022-12-26", "2023-01-01"],
  ["2024-W09", "2024-02-26", "2024-03-03"],
  ["2025-W01", "2024-12-30", "2025-01-05"],
  ["2026-W01", "2025-12-29", "2026-01-04"],
])("%s runs from %s to %s", (week, first, last) => {
  expect([weekOf(first), weekOf(last)]).toEqual([week, week]);
  expect(daysOfWeek(week)).toEqual({ first, last });
});
