import { existsSync } from "node:fs";
import { z } from "zod";
import { isMapping } from "../../schema/values.ts";
import { didYouMean, fold, oneOf } from "../../schema/wording.ts";
import { resolveCommit } from "../base/git/repository.ts";
import { UsageError } from "../base/text/errors.ts";
import { shellWord } from "../base/text/shell-word.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { readBases } from "../import/pipeline/base.ts";
import type { ImportOptions } from "../import/pipeline/draft.ts";
import { importFiles } from "../import/pipeline/import.ts";
import { readAll } from "../import/pipeline/read.ts";
import { mergeAnswers, toAnswers } from "../import/tables/answers.ts";
import { ROLES } from "../import/tables/names.ts";
import type { Context } from "./context.ts";
import { defineCommand } from "./define.ts";
import { dryRun, flag, operand, option, optionalText, texts } from "./inputs.ts";
import { importText } from "./output/import.ts";

type Pairs = Record<string, string>;

const pairs = z.record(z.string(), z.string()).optional();
/** Names of record fields that a column's role has another word for. */
const FIELD_SYNONYMS = { body: "description", opened: "date", runtime: "runtimes", tag: "tags", rationale: "section" };

export default defineCommand({
  examples: ["audit.md docs/adr", "jira.csv --map Impact=severity --update", "bugs.md --status Résolu=fixed --update"],
  input: {
    paths: operand("paths", "files or folders", texts),
    update: flag("apply what changed in the source since the last import, and keep the team's edits"),
    prefer: option(
      "side",
      "in an update, who wins a field that both changed",
      z.enum(["source", "catalogue"]).optional(),
    ),
    commit: option("revision", "the code revision that the cited lines refer to", optionalText),
    map: option("column=field", "say what a column holds; may be repeated", pairs),
    unit: option(
      "shape",
      "say which shape the findings have, as the report names it; may be repeated",
      texts.optional(),
    ),
    includeSection: option("heading", "also take the findings under this heading; may be repeated", texts.optional()),
    excludeSection: option("heading", "take nothing under this heading; may be repeated", texts.optional()),
    status: option("words=status", "say what the source's words for a status mean; may be repeated", pairs),
    severity: option("words=severity", "the same for a severity", pairs),
    type: option("type", "say what a table's rows are", z.enum(["finding", "decision"]).optional()),
    prefix: option("letters", "for ids that are bare numbers, or missing", optionalText),
    dateOrder: option("order", "how to read 01/02/2026", z.enum(["day-first", "month-first"]).optional()),
    includeConfidential: flag("also import confidential issues and internal comments"),
    dryRun,
  },

  async run({ paths, dryRun, format, ...typed }, context) {
    const { dir, progress, isDirFound } = context;
    const prefix = typed.prefix?.replace(/-$/, "");
    if (prefix !== undefined && !/^[A-Za-z][A-Za-z0-9-]*$/.test(prefix))
      throw new UsageError(
        (spell) => `${spell("prefix")} starts with a letter, and has only letters, digits and hyphens, as in BUG.`,
      );
    if (typed.prefer && !typed.update)
      throw new UsageError((spell) => `${spell("prefer")} settles the conflicts of an update. Add ${spell("update")}.`);
    const commit = typed.commit === undefined ? undefined : readCommit(typed.commit, dir);
    const given = { ...typed, prefix, commit, map: readMeanings(typed.map, ROLES, "field", FIELD_SYNONYMS) };
    const options = format === "text" ? await askQuestions(paths, given, context) : given;
    progress("Importing…");
    const report = await changeCatalogue(dir, { dryRun, create: true }, ({ catalogue }, save) => {
      const statuses = [...catalogue.config.statuses, ...catalogue.config.decisionStatuses].map(({ name }) => name);
      const status = readMeanings(options.status, [...new Set(statuses)], "status");
      return importFiles(paths, { catalogue, options: { ...options, status } }, save);
    });
    return { dir, report, isDirFound, unsaved: dryRun ? mergeAnswers(options) : {} };
  },

  formats: {
    text({ dir, report, isDirFound, unsaved }, input, spell) {
      const flags = Object.entries({ dir: isDirFound ? [] : dir, ...unsaved }).flatMap(([name, given]) => {
        const values = isMapping(given) ? Object.entries(given).map((pair) => pair.join("=")) : [given].flat();
        return values.map((value) => spell(name, shellWord(value)));
      });
      const again = (file: string): string => ["findings import", shellWord(file), spell("update"), ...flags].join(" ");
      return importText(report, { ...input, dir }, { again, spell });
    },
    json: ({ report }) => report,
  },
  failed: ({ report }) => report.exposed.length > 0,
});

/** Asks a person at a terminal before anything is written, and with no lock held. */
async function askQuestions(paths: string[], given: ImportOptions, context: Context): Promise<ImportOptions> {
  const { dir, choose, spell } = context;
  if (!choose) return given;
  const catalogue = await changeCatalogue(dir, { dryRun: true, create: true }, (loaded) => loaded.catalogue);
  const asked = new Set<string>();
  const askFrom = async (options: ImportOptions): Promise<ImportOptions> => {
    const readings = readAll(paths, { catalogue, options }, readBases(catalogue.dir));
    for (const { text, choices } of readings.flatMap(({ questions = [] }) => questions)) {
      if (asked.has(text)) continue;
      asked.add(text);
      const flags = choices.map(({ flag, value }) => spell(flag, shellWord(value)));
      const choice = choices[(await choose(text, flags)) ?? -1];
      // An answer may settle the other questions, or raise new ones.
      if (choice) return askFrom({ ...options, ...mergeAnswers(options, toAnswers(choice)) });
    }
    return options;
  };
  return askFrom(given);
}

/** The same pairs, with each meaning as `names` spell it. */
function readMeanings(typed: Pairs = {}, names: string[], noun: string, synonyms: Pairs = {}): Pairs {
  const read = (word: string): string => {
    const name = names.find((each) => [fold(word), synonyms[fold(word)]].includes(fold(each)));
    if (name) return name;
    throw new UsageError(`"${word}" is not a ${noun}.${didYouMean(word, names)} Use ${oneOf(names)}.`);
  };
  return Object.fromEntries(Object.entries(typed).map(([key, word]) => [key, read(word)]));
}

/** A hash is taken as it is, since the code may lie in another repository. */
function readCommit(revision: string, dir: string): string {
  if (/^[0-9a-f]{7,64}$/i.test(revision)) return revision.toLowerCase();
  const commit = resolveCommit(existsSync(dir) ? dir : ".", revision) ?? resolveCommit(".", revision);
  if (commit) return commit;
  throw new UsageError(
    (spell) => `git knows no revision "${revision}" here. Pass the commit's hash to ${spell("commit")}.`,
  );
}
