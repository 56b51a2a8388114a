/** The user's answers about a source. They are kept with its merge base, so that an update needs none. */
import { dirname, relative, resolve, sep } from "node:path";
import { didYouMean, fold, oneOf } from "../../../schema/wording.ts";
import { UsageError } from "../../base/text/errors.ts";
import { type Answers, mergeAnswers } from "../tables/answers.ts";
import type { Base } from "./base.ts";
import type { Context } from "./draft.ts";

/** A file's own answers, or those of the folder that is its register. */
export function findSavedAnswers(bases: ReadonlyMap<string, Base>, file: string, dir: string): Answers | undefined {
  const source = relative(dir, resolve(file)).split(sep).join("/");
  return [source, dirname(source), dirname(dirname(source))].map((each) => bases.get(each)?.answers).find(Boolean);
}

export function withSavedAnswers({ catalogue, options }: Context, saved: Answers | undefined): Context {
  return { catalogue, options: { ...options, ...mergeAnswers(saved, options) } };
}

/** Each meaning as the catalogue spells it. */
export function checkStatusAnswers({ catalogue: { config }, options }: Context): Answers["status"] {
  const names = [...new Set([...config.statuses, ...config.decisionStatuses].map(({ name }) => name))];
  const checked = Object.entries(options.status ?? {}).map(([words, typed]) => {
    const name = names.find((each) => fold(each) === fold(typed));
    if (!name) throw new UsageError(`"${typed}" is not a status.${didYouMean(typed, names)} Use ${oneOf(names)}.`);
    return [words, name];
  });
  return Object.fromEntries(checked);
}
