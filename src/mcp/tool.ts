/** What a tool is made of, and the arguments that tools share. */
import { z } from "zod";
import type { Config, Term } from "../../schema/config.ts";
import { findingSchema } from "../../schema/record.ts";
import { list, mapping, number, text } from "../../schema/values.ts";
import type { Loaded } from "../catalogue/load/load.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import type { Session } from "./session.ts";

type Arguments<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

interface Definition<Shape extends z.ZodRawShape> {
  name: string;
  description: string;
  /** `adds` never changes what is there. */
  effect: "reads" | "adds" | "changes";
  input(catalogue: Catalogue): Shape;
  /** Gives the answer's lines. */
  run(input: Arguments<Shape>, loaded: Loaded): string[] | Promise<string[]>;
}

export interface Tool extends Omit<Definition<z.ZodRawShape>, "input"> {
  input(catalogue: Catalogue): ReturnType<typeof mapping<z.ZodRawShape>>;
}

export type ToolFactory = (session: Session) => Tool;

export function tool<Shape extends z.ZodRawShape>(definition: Definition<Shape>): Tool {
  return { ...definition, input: (catalogue) => mapping(definition.input(catalogue)) } as Tool;
}

export const ids = list(text, { commas: true }).refine((all) => all.length > 0, "Name at least one id.");
export const offset = number(z.int().min(0)).optional().describe("Where to go on, as the last answer gave it.");
export const dryRun = z.boolean().optional().describe("Say what would happen, and write nothing.");

/** A record's own fields, whose words are the team's, with what each word means. */
export function vocabulary(config: Config) {
  const { severity, status, verification, provenance, runtimes } = findingSchema(config).out.shape;
  const meanings = (terms: Term[] = []): string =>
    terms.flatMap(({ name, meaning }) => (meaning ? `${name}: ${meaning}` : [])).join(" ");
  return {
    severity: severity.optional().describe(meanings(config.severities)),
    status: status.optional().describe(meanings(config.statuses)),
    verification: verification.optional().describe(meanings(config.verifications)),
    provenance: provenance
      .unwrap()
      .optional()
      .describe(`How it was found. ${meanings(config.provenances)}`.trim()),
    runtimes: runtimes.describe("Leave it out to have them derived from the cited paths. [] is shared code."),
  };
}
