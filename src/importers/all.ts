import type { Importer } from "./draft.ts";
import { markdownImporter } from "./markdown.ts";

/** A file goes to the first that accepts it. */
export const IMPORTERS: Importer[] = [markdownImporter];
