import type { Importer } from "../pipeline/draft.ts";
import { adrImporter } from "./adr.ts";
import { csvImporter } from "./csv.ts";
import { jsonImporter } from "./json.ts";
import { markdownImporter } from "./markdown.ts";
import { sarifImporter } from "./sarif.ts";

/** A file goes to the first that accepts it. */
export const IMPORTERS: Importer[] = [sarifImporter, jsonImporter, csvImporter, adrImporter, markdownImporter];
