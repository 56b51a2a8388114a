/** How `--include-section` and `--exclude-section` name rows: by a heading, or by `HEADING > SHAPE`. */
import { fold } from "../../../schema/wording.ts";
import type { Answers } from "./answers.ts";
import { type Row, subjectOf } from "./run.ts";

export function sectionName(heading: string, unit?: string): string {
  return `${heading.replace(/\| ?|(?<= )> /g, "")}${unit ? ` > ${unit}` : ""}`;
}

/** How far above a row the section's heading stands: 0 if it is the row's own, and -1 if the row isn't in it. */
export function distanceTo(section: string, row: Row): number {
  const [heading = "", unit = row.shape.name] = section.split(" > ");
  if (fold(unit) !== fold(row.shape.name)) return -1;
  // Case, signs and spacing don't count.
  const lettersOf = (text = ""): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || text;
  if (lettersOf(row.headline) === lettersOf(heading)) return 0;
  return [subjectOf(row), ...row.headings].findIndex((each) => lettersOf(each) === lettersOf(heading));
}

/** The included section that a row is in, or false if it is in an excluded one. The nearest decides. */
export function findSection(
  row: Row,
  { includeSection = [], excludeSection = [] }: Answers,
): string | false | undefined {
  const [nearest] = [...excludeSection, ...includeSection]
    .filter((section) => distanceTo(section, row) >= 0)
    .sort((a, b) => distanceTo(a, row) - distanceTo(b, row));
  return nearest && !excludeSection.includes(nearest) && nearest;
}
