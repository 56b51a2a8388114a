/** What the reader shows of a source, what it asks, and what the user answers. */
import { z } from "zod";

const meanings = z.record(z.string(), z.string());
const names = z.array(z.string());

/** The flags that say how a source is to be read. They are kept with its merge base. */
export const answersSchema = z
  .object({
    /** Fields by column name. */
    map: meanings,
    type: z.enum(["finding", "decision"]),
    /** For ids that are bare numbers, or missing. */
    prefix: z.string(),
    dateOrder: z.enum(["day-first", "month-first"]),
    /** The shapes that are findings, such as `h3:1.1`. */
    unit: names,
    includeSection: names,
    excludeSection: names,
    /** What the source's own words mean. */
    status: meanings,
    severity: meanings,
  })
  .partial();

export type Answers = z.output<typeof answersSchema>;

/** A flag and its value. */
export interface Offer {
  flag: Exclude<keyof Answers, "prefix" | "dateOrder">;
  value: string;
}

export interface Question {
  file: string;
  /** One about the unit puts the count in doubt. */
  about: "unit" | "status" | "severity";
  text: string;
  choices: Offer[];
}

export interface Seen {
  file: string;
  /** The shapes that were taken for records, each with its count, its first and its last. */
  taken: { unit: string; text: string }[];
  /** How many were taken under each heading. */
  sections: { heading: string; count: number }[];
  /** Other readings, of which none is likely enough for a question. */
  alternatives: (Offer & { text: string })[];
  /** Why the count may be wrong. */
  doubts: string[];
}

/** The later answer wins, and one that is empty is none. `A|B` stands for two answers. */
export function mergeAnswers(earlier: Answers = {}, later: Answers = {}): Answers {
  const split = (values: readonly string[] = []): string[] => values.flatMap((each) => each.split("|")).filter(Boolean);
  const sections = (own: "includeSection" | "excludeSection", opposite?: string[]): string[] => [
    ...new Set([...split(earlier[own]).filter((name) => !split(opposite).includes(name)), ...split(later[own])]),
  ];
  const meanings = (field: "status" | "severity"): Record<string, string> => {
    const given = Object.entries({ ...earlier[field], ...later[field] });
    return Object.fromEntries(given.flatMap(([words, meaning]) => split([words]).map((each) => [each, meaning])));
  };
  const merged: Answers = {
    map: { ...earlier.map, ...later.map },
    type: later.type ?? earlier.type,
    prefix: later.prefix ?? earlier.prefix,
    dateOrder: later.dateOrder ?? earlier.dateOrder,
    unit: split(later.unit?.length ? later.unit : earlier.unit),
    includeSection: sections("includeSection", later.excludeSection),
    excludeSection: sections("excludeSection", later.includeSection),
    status: meanings("status"),
    severity: meanings("severity"),
  };
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value && Object.keys(value).length > 0));
}

export function toAnswers({ flag, value }: Offer): Answers {
  if (flag === "type") return answersSchema.parse({ type: value });
  const at = value.lastIndexOf("=");
  const isPair = flag === "map" || flag === "status" || flag === "severity";
  return { [flag]: isPair ? { [value.slice(0, at)]: value.slice(at + 1) } : [value] };
}
