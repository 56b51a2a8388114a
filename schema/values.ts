/** The building blocks of every schema. Each reads a value as people type it and yields the clean form. */
import { z } from "zod";
import { readDate } from "./date.ts";
import { didYouMean, fold, oneOf } from "./wording.ts";

export const ID_PATTERN = /^(?=.*\d)[A-Za-z][A-Za-z0-9-]*$/;
const LONGEST_ID = 120;

function asText(value: unknown): unknown {
  return ["string", "number", "boolean"].includes(typeof value) ? String(value).trim() : value;
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isBlank(value: unknown): boolean {
  return value === null || value === undefined || value === "";
}

/** Text that matches a pattern. `advice` completes the sentence `"x" is not …`. */
export function matching(pattern: RegExp, advice: string, clean: (typed: string) => string = (typed) => typed) {
  return z.preprocess(
    (value) => (typeof asText(value) === "string" ? clean(String(asText(value))) : value),
    z.string().regex(pattern, { error: (issue) => `"${issue.input}" is not ${advice}` }),
  );
}

export const text = z.preprocess(asText, z.string().min(1, "This is empty. Write some text, or remove it."));

export const id = z.preprocess(
  asText,
  z
    .string()
    .max(LONGEST_ID, { error: `An id has at most ${LONGEST_ID} characters.`, abort: true })
    .regex(ID_PATTERN, {
      error: ({ input }) =>
        `"${input}" is not an id. An id starts with a letter, holds a digit, and has only letters, digits and hyphens, as in QU-07.`,
    }),
);

export const commit = matching(/^[0-9a-f]{7,64}$/, "a commit. Write at least 7 digits of its hash.", (typed) =>
  /^[0-9a-f]+$/i.test(typed) ? typed.toLowerCase() : typed,
);

export const url = matching(/^https?:\/\/\S+$/, "a web address. Start it with https://.");

export const date = z.preprocess(
  (value, context) => {
    if (typeof asText(value) !== "string") return value;
    const reading = readDate(String(value));
    if ("date" in reading) return reading.date;
    context.addIssue({ code: "custom", message: reading.problem });
    return z.NEVER;
  },
  z.string().meta({ format: "date" }),
);

/** A number, in quotes or not. */
export function number<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value) => (typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value), schema);
}

/** True or false in any letter case, in quotes or not. */
export const boolean = z.preprocess(
  (value) => (typeof value === "string" && /^(?:true|false)$/i.test(value) ? value.toLowerCase() === "true" : value),
  z.boolean(),
);

/** A list, or its single item. With `commas`, `a, b` is two items. */
export function list<Item extends z.ZodType>(item: Item, { commas = false } = {}) {
  return z.preprocess((value) => {
    if (Array.isArray(value)) return value;
    return commas && typeof value === "string" ? value.split(",").filter((part) => part.trim()) : [value];
  }, z.array(item));
}

interface WordOptions {
  /** Other spellings, such as a runtime's label. */
  synonyms?: Record<string, string>;
  /** Whether catalogue.yaml can add words. */
  extensible?: boolean;
}

/** One word of a vocabulary, in any case and with any separator. `noun` comes with its article. */
export function word<const Word extends string>(noun: string, words: readonly Word[], options: WordOptions = {}) {
  const spellings = new Map(Object.entries(options.synonyms ?? {}).map(([other, name]) => [fold(other), name]));
  for (const name of words) spellings.set(fold(name), name);
  const advice = `Use ${oneOf(words)}${options.extensible ? ", or add it to catalogue.yaml" : ""}.`;
  return z.preprocess(
    (value) => (typeof asText(value) === "string" ? (spellings.get(fold(String(value))) ?? asText(value)) : value),
    z.enum(words, {
      error: ({ input }) => {
        if (input === undefined) return `Use ${oneOf(words)}.`;
        if (typeof input !== "string") return `Write one word here. ${advice}`;
        return `"${input}" is not ${noun}.${didYouMean(input, words)} ${advice}`;
      },
    }),
  );
}

/** The message of an `unrecognized_keys` issue: the keys that would have been right. */
export const KNOWN_KEYS_SEPARATOR = " ";

/** A mapping with fixed keys. A key left blank counts as absent. */
export function mapping<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess(
    (value) => {
      if (!isMapping(value)) return value === null ? {} : value;
      return Object.fromEntries(Object.entries(value).filter(([, each]) => !isBlank(each)));
    },
    z.strictObject(shape, {
      error: (issue) =>
        issue.code === "unrecognized_keys" ? Object.keys(shape).join(KNOWN_KEYS_SEPARATOR) : undefined,
    }),
  );
}
