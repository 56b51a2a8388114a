/** The kinds of input, and the inputs that commands share. Each is a zod schema, with what a front needs to offer it. */
import { z } from "zod";
import { list, number, url } from "../../schema/values.ts";

export interface InputMeta {
  description?: string;
  /** What help calls its value. */
  placeholder?: string;
  /** On a command line it has a position, and no name. */
  operand?: boolean;
  /** It has no place among a command line's flags. */
  noFlag?: boolean;
  short?: string;
  /** What it means to turn a flag off, where that differs from leaving it out. */
  negated?: string;
  /** It has no effect without one of these inputs. */
  needs?: string[];
}

export function metaOf(schema: z.ZodType): InputMeta {
  return (schema.meta() ?? {}) as InputMeta;
}

export function flag(description: string, meta: InputMeta = {}) {
  return z
    .boolean()
    .optional()
    .meta({ description, ...meta });
}

export function option<Schema extends z.ZodType>(placeholder: string, description: string, schema: Schema): Schema {
  return schema.meta({ placeholder, description });
}

export function operand<Schema extends z.ZodType>(placeholder: string, description: string, schema: Schema): Schema {
  return schema.meta({ placeholder, description, operand: true });
}

export function noFlag<Schema extends z.ZodType>(schema: Schema): Schema {
  return schema.meta({ noFlag: true });
}

export const optionalText = z.string().optional();

/** On a command line, its flag may be repeated. */
export const texts = list(z.string());

/** Also typed as `QU-1,QU-2`. An empty argument, as from an unset variable, must not mean none or all. */
export const ids = texts.transform((typed, context) => {
  const found = typed.flatMap((each) => each.split(/[\s,]+/).filter(Boolean));
  if (typed.length === 0) context.addIssue("Name at least one id.");
  else if (found.length === 0) context.addIssue(`"${typed[0]}" names no record. Give an id.`);
  return found;
});

export const dryRun = flag("say what would change, and write nothing");

export const repos = option(
  "folder",
  "a clone of the cited code, if not the catalogue's own; repeat as NAME=FOLDER for others",
  texts.optional(),
);

/** Also typed as `1,3`. */
const itemNumbers = z.preprocess((typed) => String(typed).split(","), z.array(number(z.int().min(1))));

export const evidenceNumbers = option("numbers...", "", itemNumbers.optional());

export const junit = option(
  "reports...",
  "test results to judge findings by: JUnit files, folders or globs",
  texts.optional(),
);

/** Empty, as from an unset variable, is the default too. */
export const site = option(
  "url",
  "the site's address, for links (default: `site` in catalogue.yaml)",
  z.preprocess((typed) => typed || undefined, url.optional()).optional(),
);
