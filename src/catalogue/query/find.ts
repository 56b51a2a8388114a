/** From what a user typed to the record that they mean. */
import { posix } from "node:path";
import { count } from "../../../schema/wording.ts";
import { isError } from "../../text/diagnostic.ts";
import { CatalogueError, UsageError } from "../../text/errors.ts";
import { readYaml } from "../../yaml/read.ts";
import { type Loaded, loadCatalogue } from "../load/load.ts";
import { CONFIG_FILE } from "../load/parse-config.ts";
import { type Catalogue, type CatalogueRecord, findRecord, type ParsedRecord } from "../model/model.ts";
import { missingIds } from "./missing-ids.ts";

/** The catalogue, for a command whose answer would be wrong if a file could not be read. */
export function openCatalogue(dir: string): Catalogue {
  const { catalogue, diagnostics } = loadCatalogue(dir);
  const errors = diagnostics.filter(isError);
  if (errors.length > 0)
    throw new CatalogueError(`The catalogue has ${count(errors.length, "error")} to correct first.`, errors);
  return catalogue;
}

/** Invalid records don't stop an author, who may be mending one. An invalid catalogue.yaml does. */
export function openForAuthoring(dir: string): Loaded {
  const loaded = loadCatalogue(dir);
  const errors = loaded.diagnostics.filter((each) => isError(each) && posix.basename(each.file) === CONFIG_FILE);
  if (errors.length > 0) throw new CatalogueError(`Correct ${CONFIG_FILE} first.`, errors);
  return loaded;
}

/** By id or alias, in any case. */
export function requireRecord({ catalogue, diagnostics }: Loaded, id: string): CatalogueRecord {
  const record = findRecord(catalogue, id);
  if (record) return record;
  const problems = diagnostics.filter(({ file }) => posix.parse(file).name.toLowerCase() === id.toLowerCase());
  if (problems.length > 0) throw new CatalogueError(`${id} can't be read. Correct its file first.`, problems);
  throw new UsageError(missingIds(catalogue)(id));
}

/** A record's frontmatter as it is typed, before the schema cleans it. */
export function typedFields({ source, frontmatter: { yaml } }: ParsedRecord): Record<string, unknown> {
  return (readYaml(source.text.slice(yaml.from, yaml.to)) as { data: Record<string, unknown> }).data;
}
