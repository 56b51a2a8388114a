/** How a flag names rows: by an id, a title, a heading, or `HEADING > SHAPE`. */
import { fold } from "../../../schema/wording.ts";
import type { Answers } from "./answers.ts";
import { idKey, isRealId } from "./id.ts";
import { type Row, subjectOf } from "./run.ts";
import { deriveTitle } from "./words/title.ts";

export function headingsOf(row?: Row): string[] {
  return row?.headings[0] ? row.headings : ["(no heading)"];
}

/** Case, signs and spacing don't count, and a name that ends in "…", as the report cuts titles, gives only the opening. */
function isNameOf(name: string, text = ""): boolean {
  const [given = "", own = ""] = [name, text].map((each) => each.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || each);
  return given === own || (own.startsWith(given) && (name.endsWith("…") || deriveTitle(text).title === name));
}

/** A bare number names no row, since it may only count. */
export function namesRow(name: string, row: Row): boolean {
  const isItsId = isRealId(row.id) && idKey(row.id) === idKey(name);
  return isItsId || isNameOf(name, row.headline) || isNameOf(name, subjectOf(row));
}

export function sectionName(heading: string, unit?: string): string {
  return `${heading.replace(/\| ?|(?<= )> /g, "")}${unit ? ` > ${unit}` : ""}`;
}

/** How far above a row the section's heading stands: 0 if it is the row's own, and -1 if the row isn't in it. */
export function distanceTo(section: string, row: Row): number {
  const [heading = "", unit = row.shape.name] = section.split(" > ");
  if (fold(unit) !== fold(row.shape.name)) return -1;
  if (namesRow(heading, row)) return 0;
  return ["", ...headingsOf(row)].findIndex((each) => isNameOf(heading, each));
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
