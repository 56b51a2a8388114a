import { didYouMean, oneOf } from "../../../schema/wording.ts";
import { derive } from "../../base/cache/cache.ts";
import { CONFLICT_MESSAGE, findConflictMarker } from "../../base/text/conflict-markers.ts";
import { type Diagnostic, diagnose } from "../../base/text/diagnostic.ts";
import { LIMITS } from "../../base/text/limits.ts";
import type { Loaded } from "../load/load.ts";
import { CONFIG_FILE, diagnoseConfig } from "../load/parse-config.ts";
import { locator } from "../load/place.ts";
import { compareIds } from "../model/ids.ts";
import type { Catalogue } from "../model/model.ts";
import { RULES } from "./all.ts";
import { checkCutText } from "./check-cut-text.ts";
import { checkSiteFiles } from "./check-site-files.ts";
import { checkViews } from "./check-views.ts";
import { conflictMarkers } from "./conflict-markers.ts";

/** Every problem of a catalogue, in the order of its files and lines. With `only`, those of the files of these names. */
export function checkCatalogue({ catalogue, diagnostics }: Loaded, only?: ReadonlySet<string>): Diagnostic[] {
  const isWanted = ({ file }: { file: string }): boolean => only === undefined || only.has(file);
  const checks = derive(catalogue.cache, catalogue, prepareRules);
  const isConfigWanted = catalogue.files.some((each) => each.path === CONFIG_FILE && isWanted(each));
  const records = catalogue.records.filter(({ source }) => isWanted(source));
  const found = records.flatMap((record) => {
    const locate = locator(record);
    return checks
      .filter(({ rule }) => !rule.needs?.some((field) => record.invalid.includes(field)))
      .flatMap(({ rule, level, check }) =>
        check(record)
          .slice(0, LIMITS.problems)
          .map(({ place, message }) => diagnose(record.source, locate(place), level, rule.name, message)),
      );
  });
  const distinct = new Map(found.map((each) => [`${each.file}:${each.line}:${each.column} ${each.message}`, each]));
  return [
    ...diagnostics,
    ...checkRuleNames(catalogue),
    ...(isConfigWanted ? checkViews(catalogue) : []),
    ...checkSiteFiles(catalogue),
    ...records.flatMap(checkCutText),
    ...checkOtherMarkdown(catalogue),
    ...distinct.values(),
  ]
    .filter(isWanted)
    .sort((a, b) => compareIds(a.file, b.file) || a.line - b.line || a.column - b.column);
}

function prepareRules(catalogue: Catalogue) {
  return RULES.flatMap((rule) => {
    const level = catalogue.config.rules[rule.name] ?? rule.level;
    return level === "off" ? [] : [{ rule, level, check: rule.prepare(catalogue) }];
  });
}

/** The rules judge records, and README.md and minutes are none. */
function checkOtherMarkdown({ config, files, meetings }: Catalogue): Diagnostic[] {
  const { name } = conflictMarkers;
  const level = config.rules[name] ?? conflictMarkers.level;
  const readmes = files.filter(({ path }) => path.toLowerCase() === "readme.md");
  return [...readmes, ...meetings.map(({ source }) => source)].flatMap((file) => {
    const marker = findConflictMarker(file.text);
    return marker && level !== "off" ? [diagnose(file, marker, level, name, CONFLICT_MESSAGE)] : [];
  });
}

function checkRuleNames({ config, files }: Catalogue): Diagnostic[] {
  const source = files.find(({ path }) => path === CONFIG_FILE);
  const names = RULES.map(({ name }) => name);
  return Object.keys(config.rules).flatMap((name) => {
    if (!source || names.includes(name)) return [];
    const message = `"${name}" is not a rule.${didYouMean(name, names) || ` Use ${oneOf(names)}.`}`;
    return [diagnoseConfig(source, { path: ["rules", name], part: "key", message })];
  });
}
