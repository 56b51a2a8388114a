/** files → parse → validate → link. Everything that reads a catalogue comes through here. */

import { posix } from "node:path";
import { type Cache, remember } from "../../base/cache/cache.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { refuseDeepNesting, refuseNestingAt } from "../../base/text/limits.ts";
import { readBody } from "../../base/text/markdown.ts";
import { compareIds } from "../model/ids.ts";
import type { Catalogue, CatalogueFile } from "../model/model.ts";
import { findDuplicateIds } from "./duplicate-ids.ts";
import { linkRecords } from "./link.ts";
import { CONFIG_FILE, parseConfig } from "./parse-config.ts";
import { parseFiles } from "./parse-files.ts";
import { type CatalogueFiles, isRecordPath, readCatalogueFiles } from "./read-files.ts";

export { catalogueFile, isRecordPath } from "./read-files.ts";

export interface Loaded {
  catalogue: Catalogue;
  diagnostics: Diagnostic[];
}

/** Reads and links a catalogue. The diagnostics are those of single files; `checkCatalogue` adds the rules'. */
export function loadCatalogue(folder: string, cache?: Cache): Loaded {
  return loadFiles(readCatalogueFiles(folder), cache);
}

/** The same from a folder that has been read. */
export function loadFiles({ dir, files, refusals }: CatalogueFiles, cache?: Cache): Loaded {
  const { catalogue, diagnostics } = assembleCatalogue(dir, files, cache);
  // What follows from a refusal, such as no frontmatter in UTF-16, would hide its cause.
  const refused = new Set(refusals.map(({ file }) => file));
  return { catalogue, diagnostics: [...refusals, ...diagnostics.filter(({ file }) => !refused.has(file))] };
}

/** The same from files in memory: a change that is not written yet, or a revision in git. */
export function assembleCatalogue(dir: string, files: CatalogueFile[], cache?: Cache): Loaded {
  const configFile = files.find(({ path }) => path === CONFIG_FILE);
  // Records are matched to code by the settings' own objects, so the same text must give the same ones.
  const settings = remember(cache, "settings", configFile, () => parseConfig(configFile));
  const { config, diagnostics } = settings;
  const recordFiles = files.filter(({ path }) => isRecordPath(path));
  const readings = parseFiles(recordFiles, settings, cache);

  const records = readings.flatMap(({ record }) => record ?? []);
  const meetings = readings.flatMap(({ meeting }) => meeting ?? []).sort((a, b) => compareIds(a.date, b.date));
  const unreadable = recordFiles
    .filter((_, index) => !readings[index]?.record && !readings[index]?.meeting)
    .map(({ path }) => posix.parse(path).name.toLowerCase());
  const readme = files.find(({ path }) => path.toLowerCase() === "readme.md");
  const tooDeep = readme ? refuseDeepMarkdown(readme) : [];
  const introduction = readme && tooDeep.length === 0 ? readme.text : "";
  return {
    catalogue: {
      dir,
      files,
      config,
      introduction,
      meetings,
      unreadable: new Set(unreadable),
      ...linkRecords(config, records),
      ...(cache && { cache }),
    },
    diagnostics: [
      ...diagnostics,
      ...tooDeep,
      ...readings.flatMap((reading) => reading.diagnostics),
      ...findDuplicateIds(records),
    ],
  };
}

function refuseDeepMarkdown(file: CatalogueFile): Diagnostic[] {
  const refusals = refuseDeepNesting(file);
  return refusals.length > 0 ? refusals : refuseNestingAt(file, readBody(file.text).tooDeepAt);
}
