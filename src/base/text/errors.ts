import type { Diagnostic } from "./diagnostic.ts";

/** A wrong argument or environment, told in a sentence or two. Exit code 2. */
export class UsageError extends Error {
  override name = "UsageError";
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
