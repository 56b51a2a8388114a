import type { Diagnostic } from "./diagnostic.ts";

/** Writes the name of a command's input, with a value if one is given, as the caller would type it. */
export type Spell = (input: string, value?: string) => string;

/** A message, or one that names inputs. */
export type Wording = string | ((spell: Spell) => string);

/** As a property of the library's options. */
export const spellProperty: Spell = (input, value) => `\`${input}${value === undefined ? "" : `: ${value}`}\``;

/** A wrong argument or environment, told in a sentence or two. Exit code 2. */
export class UsageError extends Error {
  override name = "UsageError";
  /** The message as one front spells the inputs that it names. */
  readonly wording: (spell: Spell) => string;

  constructor(message: Wording) {
    const wording = typeof message === "string" ? () => message : message;
    super(wording(spellProperty));
    this.wording = wording;
  }
}

/** The catalogue, or a file meant for it, has problems that stop the work. Exit code 1. */
export class CatalogueError extends Error {
  override name = "CatalogueError";
  readonly diagnostics: Diagnostic[];

  constructor(message: string, diagnostics: Diagnostic[] = []) {
    super(message);
    this.diagnostics = diagnostics;
  }
}

export function messageOf(error: Error, spell: Spell): string {
  return error instanceof UsageError ? error.wording(spell) : error.message;
}
