import { existsSync } from "node:fs";
import { z } from "zod";
import { didYouMean, fold, oneOf } from "../../schema/wording.ts";
import { resolveCommit } from "../base/git/repository.ts";
import { UsageError } from "../base/text/errors.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { importFiles } from "../import/pipeline/import.ts";
import { ROLES } from "../import/tables/names.ts";
import { defineCommand } from "./define.ts";
import { dryRun, flag, operand, option, optionalText, texts } from "./inputs.ts";
import { importText } from "./output/import.ts";

export default defineCommand({
  examples: ["audit.md docs/adr", "jira.csv --map Impact=severity --update"],
  input: {
    paths: operand("paths", "files or folders", texts),
    update: flag("apply what changed in the source since the last import, and keep the team's edits"),
    prefer: option(
      "side",
      "in an update, who wins a field that both changed",
      z.enum(["source", "catalogue"]).optional(),
    ),
    commit: option("revision", "the code revision that the cited lines refer to", optionalText),
    map: option(
      "column=field",
      "say what a column holds; may be repeated",
      z.record(z.string(), z.string()).optional(),
    ),
    type: option("type", "say what a table's rows are", z.enum(["finding", "decision"]).optional()),
    prefix: option("letters", "for ids that are bare numbers, or missing", optionalText),
    dateOrder: option("order", "how to read 01/02/2026", z.enum(["day-first", "month-first"]).optional()),
    includeConfidential: flag("also import confidential issues and internal comments"),
    dryRun,
  },

  async run({ paths, dryRun, format: _, ...typed }, { dir, progress }) {
    const prefix = typed.prefix?.replace(/-$/, "");
    if (prefix !== undefined && !/^[A-Za-z][A-Za-z0-9-]*$/.test(prefix))
      throw new UsageError(
        (spell) => `${spell("prefix")} starts with a letter, and has only letters, digits and hyphens, as in BUG.`,
      );
    if (typed.prefer && !typed.update)
      throw new UsageError((spell) => `${spell("prefer")} settles the conflicts of an update. Add ${spell("update")}.`);
    const map = Object.fromEntries(
      Object.entries(typed.map ?? {}).map(([column, field]) => [column, readField(field)]),
    );
    const commit = typed.commit === undefined ? undefined : readCommit(typed.commit, dir);
    progress("Importing…");
    const report = await changeCatalogue(dir, { dryRun, create: true }, ({ catalogue }, save) =>
      importFiles(catalogue, paths, { ...typed, prefix, map, commit }, save),
    );
    return { dir, report };
  },

  formats: {
    text: ({ dir, report }, input) => importText(report, { ...input, dir }),
    json: ({ report }) => report,
  },
  failed: ({ report }) => report.exposed.length > 0,
});

/** Names of record fields that a column's role has another word for. */
const SYNONYMS: Record<string, string> = {
  body: "description",
  opened: "date",
  runtime: "runtimes",
  tag: "tags",
  rationale: "section",
};

function readField(typed: string): string {
  const field = ROLES.find((each) => [fold(typed), SYNONYMS[fold(typed)]].includes(fold(each)));
  if (!field) throw new UsageError(`"${typed}" is not a field.${didYouMean(typed, ROLES)} Use ${oneOf(ROLES)}.`);
  return field;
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
