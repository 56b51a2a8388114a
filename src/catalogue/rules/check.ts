import { createCache, derive } from "../../base/cache/cache.ts";
import { CONFLICT_MESSAGE, findConflictMarker } from "../../base/text/conflict-markers.ts";
import { type Diagnostic, diagnose, diagnoseFile, type Level } from "../../base/text/diagnostic.ts";
import { LIMITS } from "../../base/text/limits.ts";
import type { Loaded } from "../load/load.ts";
import { CONFIG_FILE, diagnoseConfig } from "../load/parse-config.ts";
import { locator } from "../load/place.ts";
import { catalogueFile, isReadme } from "../load/read-files.ts";
import { sortNaturally } from "../model/ids.ts";
import type { Catalogue, CatalogueRecord } from "../model/model.ts";
import { listPublicFiles, PUBLIC_FOLDER } from "../model/public-folder.ts";
import { RULES } from "./all.ts";
import { checkCutText } from "./check-cut-text.ts";
import { checkSettings } from "./check-settings.ts";
import { conflictMarkers } from "./conflict-markers.ts";
import type { Once, Rule } from "./rule.ts";

/** Every problem of a catalogue, in the order of its files and lines. With `only`, those of the files of these names. */
export function checkCatalogue({ catalogue, diagnostics }: Loaded, only?: ReadonlySet<string>): Diagnostic[] {
  const isWanted = ({ file }: { file: string }): boolean => only === undefined || only.has(file);
  const cache = catalogue.cache ?? createCache();
  const once: Once = (compute) => derive(cache, catalogue, compute);
  const settings = catalogue.files.find((file) => file.path === CONFIG_FILE && isWanted(file));
  const records = catalogue.records.filter(({ source }) => isWanted(source));
  const problems = [
    ...diagnostics,
    ...(settings ? checkSettings(catalogue).map((problem) => diagnoseConfig(settings, problem)) : []),
    ...checkPublicFolder(catalogue),
    ...checkOtherMarkdown(catalogue),
    ...records.flatMap((record) => [...checkCutText(record), ...applyRules(record, catalogue, once)]),
  ];
  problems.sort((a, b) => a.line - b.line || a.column - b.column);
  return sortNaturally(problems.filter(isWanted), ({ file }) => file);
}

const levelOf = (rule: Rule, { config }: Catalogue): Level | "off" => config.rules[rule.name] ?? rule.level;

function applyRules(record: CatalogueRecord, catalogue: Catalogue, once: Once): Iterable<Diagnostic> {
  const locate = locator(record);
  const distinct = new Map<string, Diagnostic>();
  for (const rule of RULES) {
    const level = levelOf(rule, catalogue);
    if (level === "off" || record.invalid.some((field) => rule.needs?.includes(field))) continue;
    const asFinding = record.type === "finding" ? rule.checkFinding?.(record, catalogue, once) : undefined;
    for (const problem of (asFinding ?? rule.check?.(record, catalogue, once) ?? []).slice(0, LIMITS.problems)) {
      const span = locate(problem);
      distinct.set(`${span.from} ${problem.message}`, diagnose(record.source, span, level, rule.name, problem.message));
    }
  }
  return distinct.values();
}

/** The rules judge records, and README.md and minutes are none. */
function checkOtherMarkdown(catalogue: Catalogue): Diagnostic[] {
  const level = levelOf(conflictMarkers, catalogue);
  const readmes = catalogue.files.filter(({ path }) => isReadme(path));
  return [...readmes, ...catalogue.meetings.map(({ source }) => source)].flatMap((file) => {
    const marker = findConflictMarker(file.text);
    return marker && level !== "off" ? diagnose(file, marker, level, conflictMarkers.name, CONFLICT_MESSAGE) : [];
  });
}

function checkPublicFolder(catalogue: Catalogue): Diagnostic[] {
  return [...listPublicFiles(catalogue)].flatMap(([path, { refusal }]) => {
    const { file } = catalogueFile(catalogue.dir, `${PUBLIC_FOLDER}/${path}`, "");
    const message = `This file ${refusal}, so it can't be published. Rename, replace or remove it.`;
    return refusal ? diagnoseFile(file, "error", "schema", message) : [];
  });
}
