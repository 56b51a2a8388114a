import type { Diagnostic } from "./diagnostic.ts";

/** Writes the name of a command's input, with a value if one is given, as the caller would type it. */
export type Spell = (input: string, value?: string) => string;

/** A message, or one that names inputs. */
export type Wording = string | ((spell: Spell) => string);

/** As a property of the library's options. */
export const spellProperty: Spell = (input, value) => `\`${input}${value === undefined ? "" : `: ${value}`}\``;

export function spellOut(wording: Wording, spell: Spell): string {
  return typeof wording === "string" ? wording : wording(spell);
}

/** `message` is spelt for the library. Another front spells `wording` in its own way. */
class WordedError extends Error {
  readonly wording: Wording;

  constructor(wording: Wording) {
    super(spellOut(wording, spellProperty));
    this.wording = wording;
  }
}

/** A wrong argument or environment, told in a sentence or two. Exit code 2. */
export class UsageError extends WordedError {
  override name = "UsageError";
}

/** The catalogue, or a file meant for it, has problems that stop the work. Exit code 1. */
export class CatalogueError extends WordedError {
  override name = "CatalogueError";
  readonly diagnostics: Diagnostic[];

  constructor(wording: Wording, diagnostics: Diagnostic[] = []) {
    super(wording);
    this.diagnostics = diagnostics;
  }
}

export function messageOf(error: Error, spell: Spell): string {
  return error instanceof WordedError ? spellOut(error.wording, spell) : error.message;
}
