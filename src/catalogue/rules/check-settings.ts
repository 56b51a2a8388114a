/** The mistakes in catalogue.yaml that its schema can't see. */
import { didYouMean, oneOf } from "../../../schema/wording.ts";
import type { FieldProblem } from "../load/issues.ts";
import { themeFiles } from "../model/attachments.ts";
import type { Catalogue } from "../model/model.ts";
import { checkPublishable, MISSING } from "../model/publishable.ts";
import { parseFilter } from "../query/filter.ts";
import { mistakesIn, prepareQuery, unreadParameters } from "../query/spelling.ts";
import { tabulate } from "../query/table.ts";
import { RULES } from "./all.ts";

export function checkSettings(catalogue: Catalogue): FieldProblem[] {
  return [...checkRuleNames(catalogue), ...checkViews(catalogue), ...checkTheme(catalogue)];
}

function checkRuleNames({ config }: Catalogue): FieldProblem[] {
  const names = RULES.map(({ name }) => name);
  return Object.keys(config.rules).flatMap((name) => {
    if (names.includes(name)) return [];
    const advice = didYouMean(name, names) || ` Use ${oneOf(names)}.`;
    return { path: ["rules", name], part: "key", message: `"${name}" is not a rule.${advice}` };
  });
}

/** A view with a mistake shows the wrong rows under a name that people trust. The catalogue is still usable, so it warns. */
function checkViews(catalogue: Catalogue): FieldProblem[] {
  const views = Object.entries(catalogue.config.views);
  if (views.length === 0) return [];
  // No mistake depends on the day.
  const whole = tabulate(catalogue, "");
  return views.flatMap(([name, query]) => {
    const { table, filter } = prepareQuery(whole, parseFilter(query));
    const mistakes = [...unreadParameters(query), ...mistakesIn(table, filter)];
    return mistakes.map(({ message }) => ({ path: ["views", name], part: "value", level: "warning", message }));
  });
}

function checkTheme({ dir, config }: Catalogue): FieldProblem[] {
  return themeFiles(config).flatMap(({ field, path }) => {
    const { refusal } = checkPublishable(dir, path);
    if (!refusal) return [];
    const place = { path: field, part: "value" } as const;
    if (refusal !== MISSING)
      return { ...place, message: `${path} ${refusal}, so it can't be published. Copy it into this folder.` };
    // An error would refuse the import of an exported catalogue, which comes without these files.
    const message = `There is no file ${path}, so the site can't be built. Add it, or correct its path from this folder.`;
    return { ...place, level: "warning", message };
  });
}
