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

export interface Question {
  file: string;
  /** One about the unit puts the count in doubt. */
  about: "unit" | "status" | "severity";
  text: string;
  /** Each is a flag that answers it. */
  choices: { flag: "unit" | "includeSection" | "excludeSection" | "status" | "severity" | "map"; value: string }[];
}

export interface Seen {
  file: string;
  /** The shapes that were taken for records, each with its count, its first and its last. */
  taken: { unit: string; text: string }[];
  nextBest?: { unit: string; text: string };
  /** Why the count may be wrong. */
  doubts: string[];
}

/** The later answer wins. One that is empty is none. */
export function mergeAnswers(earlier: Answers = {}, later: Answers = {}): Answers {
  const sections = (own: "includeSection" | "excludeSection", opposite: readonly string[] = []): string[] => [
    ...new Set([...(earlier[own] ?? []).filter((name) => !opposite.includes(name)), ...(later[own] ?? [])]),
  ];
  const merged: Answers = {
    map: { ...earlier.map, ...later.map },
    type: later.type ?? earlier.type,
    prefix: later.prefix ?? earlier.prefix,
    dateOrder: later.dateOrder ?? earlier.dateOrder,
    unit: later.unit?.length ? later.unit : earlier.unit,
    includeSection: sections("includeSection", later.excludeSection),
    excludeSection: sections("excludeSection", later.includeSection),
    status: { ...earlier.status, ...later.status },
    severity: { ...earlier.severity, ...later.severity },
  };
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value && Object.keys(value).length > 0));
}

export function toAnswers({ flag, value }: Question["choices"][number]): Answers {
  const at = value.lastIndexOf("=");
  const isPair = flag === "map" || flag === "status" || flag === "severity";
  return { [flag]: isPair ? { [value.slice(0, at)]: value.slice(at + 1) } : [value] };
}
