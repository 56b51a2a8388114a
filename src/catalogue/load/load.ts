/** files → parse → validate → link. Everything that reads a catalogue comes through here. */
import { posix } from "node:path";
import { type Cache, remember } from "../../base/cache/cache.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { refuseNestingAt, refusePastLimits } from "../../base/text/limits.ts";
import { readBody } from "../../base/text/markdown.ts";
import { sortNaturally } from "../model/ids.ts";
import type { Catalogue, CatalogueFile } from "../model/model.ts";
import { findDuplicateIds } from "./duplicate-ids.ts";
import { linkRecords } from "./link.ts";
import { CONFIG_FILE, parseConfig } from "./parse-config.ts";
import { parseFiles } from "./parse-files.ts";
import { type CatalogueFiles, isReadme, isRecordPath, readCatalogueFiles } from "./read-files.ts";

export interface Loaded {
  catalogue: Catalogue;
  diagnostics: Diagnostic[];
}

/** Reads and links a catalogue. The diagnostics are those of single files; `checkCatalogue` adds the rules'. */
export function loadCatalogue(folder: string, cache?: Cache): Loaded {
  return loadFiles(readCatalogueFiles(folder), cache);
}

/** The same from files in memory, such as a revision in git. */
export function assembleCatalogue(dir: string, files: CatalogueFile[], cache?: Cache): Loaded {
  return loadFiles({ dir, files, refusals: [] }, cache);
}

/** `earlier` is the catalogue that these files are a change to. It only saves work. */
export function loadFiles({ dir, files, refusals }: CatalogueFiles, cache?: Cache, earlier?: Catalogue): Loaded {
  const configFile = files.find(({ path }) => path === CONFIG_FILE);
  // Records are matched to code by the settings' own objects, so the same text must give the same ones.
  const settings = remember(cache, "settings", configFile, () => parseConfig(configFile));
  const readme = files.find(({ path }) => isReadme(path));
  const pastLimits = readme ? remember(cache, "readme", readme, () => checkLimits(readme)) : [];
  const recordFiles = files.filter(({ path }) => isRecordPath(path));
  const readings = parseFiles(recordFiles, settings, cache, earlier);

  const records = readings.flatMap(({ record }) => record ?? []);
  const meetings = readings.flatMap(({ meeting }) => meeting ?? []);
  const unreadable = recordFiles.filter((_, index) => !readings[index]?.record && !readings[index]?.meeting);
  const catalogue: Catalogue = {
    dir,
    files,
    config: settings.config,
    introduction: readme && pastLimits.length === 0 ? readme.text : "",
    meetings: sortNaturally(meetings, ({ date }) => date),
    unreadable: new Set(unreadable.map(({ path }) => posix.parse(path).name.toLowerCase())),
    ...linkRecords(settings.config, records),
    ...(cache && { cache }),
  };
  const problems = [settings, ...readings]
    .flatMap((each) => each.diagnostics)
    .concat(pastLimits, findDuplicateIds(records));
  // What follows from a refusal, such as no frontmatter in UTF-16, would hide its cause.
  const refused = new Set(refusals.map(({ file }) => file));
  return { catalogue, diagnostics: [...refusals, ...problems.filter(({ file }) => !refused.has(file))] };
}

function checkLimits(readme: CatalogueFile): Diagnostic[] {
  const refusals = refusePastLimits(readme);
  return refusals.length > 0 ? refusals : refuseNestingAt(readme, readBody(readme.text).tooDeepAt);
}
