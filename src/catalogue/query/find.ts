/** From what a user typed to the record that they mean. */

import { posix } from "node:path";
import { count, didYouMean, fold, oneOf } from "../../../schema/wording.ts";
import { type Diagnostic, isError } from "../../base/text/diagnostic.ts";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import { readYaml } from "../../base/yaml/read.ts";
import { DUPLICATE_ID } from "../load/duplicate-ids.ts";
import type { Loaded } from "../load/load.ts";
import { CONFIG_FILE } from "../load/parse-config.ts";
import { type Catalogue, type CatalogueRecord, findRecord, type ParsedRecord, type Runtime } from "../model/model.ts";
import { missingIds } from "./missing-ids.ts";

/** The errors that a command can work beside. None can beside an invalid catalogue.yaml. */
export interface Tolerance {
  /** For an author, who may be mending one. */
  allowInvalidRecords?: boolean;
  /** For `renumber`, which is their cure. */
  allowDuplicateIds?: boolean;
}

export function requireUsable(loaded: Loaded, { allowInvalidRecords, allowDuplicateIds }: Tolerance = {}): Loaded {
  const isAllowed = ({ rule, file }: Diagnostic): boolean | undefined =>
    rule === DUPLICATE_ID ? allowDuplicateIds : allowInvalidRecords && posix.basename(file) !== CONFIG_FILE;
  const errors = loaded.diagnostics.filter((each) => isError(each) && !isAllowed(each));
  if (errors.length > 0)
    throw new CatalogueError(`The catalogue has ${count(errors.length, "error")} to correct first.`, errors);
  return loaded;
}

/** By id or alias, in any case. */
export function requireRecord({ catalogue, diagnostics }: Loaded, id: string): CatalogueRecord {
  const record = findRecord(catalogue, id);
  if (record) return record;
  const problems = diagnostics.filter(({ file }) => posix.parse(file).name.toLowerCase() === id.toLowerCase());
  if (problems.length > 0) throw new CatalogueError(`${id} can't be read. Correct its file first.`, problems);
  throw new UsageError(missingIds(catalogue)(id) as string);
}

/** By name or label, in any case. `when` ends the complaint, as in " at v2.4". */
export function requireRuntime({ runtimes }: Catalogue, typed: string, when = ""): Runtime {
  const found = runtimes.find(({ name, label }) => [name, label].map(fold).includes(fold(typed)));
  if (found) return found;
  const names = runtimes.map(({ name }) => name);
  throw new UsageError((spell) => {
    const otherwise = names.length > 0 ? ` Use ${oneOf(names)}.` : ` Leave ${spell("runtime")} out.`;
    return `The catalogue has no runtime "${typed}"${when}.${didYouMean(typed, names) || otherwise}`;
  });
}

/** A record's frontmatter as it is typed, before the schema cleans it. */
export function typedFields({ source, frontmatter: { yaml } }: ParsedRecord): Record<string, unknown> {
  return (readYaml(source.text.slice(yaml.from, yaml.to)) as { data: Record<string, unknown> }).data;
}
