import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { didYouMean, fold, oneOf } from "../../../schema/wording.ts";
import { assembleCatalogue } from "../../catalogue/load/load.ts";
import { openCatalogue } from "../../catalogue/query/find.ts";
import { resolveCommit } from "../../git/repository.ts";
import type { ImportOptions } from "../../import/pipeline/draft.ts";
import { saveChanges } from "../../operations/save.ts";
import { UsageError } from "../../text/errors.ts";
import { type CommonOptions, command, dryRunOption, formatOption } from "../command.ts";
import { importText } from "../reporters/import-text.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions, Omit<ImportOptions, "map"> {
  map?: string[];
  format: "text" | "json";
}

export const importCommand = ({ print, printJson, progress }: Terminal): Command =>
  command(
    "import",
    "bring in markdown tables, CSV, ADR folders, SARIF or exported JSON",
    "audit.md docs/adr",
    "jira.csv --map Impact=severity --update",
  )
    .argument("<paths...>", "files or folders")
    .option("--update", "take the source's columns where a record differs, and keep what only the record has")
    .option("--commit <revision>", "the code revision that the cited lines refer to")
    .option("--map <column=field>", "say what a column holds; may be repeated", (pair, earlier: string[] = []) => [
      ...earlier,
      pair,
    ])
    .addOption(new Option("--type <type>", "say what a table's rows are").choices(["finding", "decision"]))
    .option("--prefix <letters>", "for ids that are bare numbers, or missing")
    .addOption(new Option("--date-order <order>", "how to read 01/02/2026").choices(["day-first", "month-first"]))
    .addOption(dryRunOption())
    .addOption(formatOption(["text", "json"]))
    .action(async (paths: string[], options: Options) => {
      const [{ importFiles }, { ROLES }] = await Promise.all([
        import("../../import/pipeline/import.ts"),
        import("../../import/tables/names.ts"),
      ]);
      const prefix = options.prefix?.replace(/-$/, "");
      if (prefix !== undefined && !/^[A-Za-z][A-Za-z0-9-]*$/.test(prefix))
        throw new UsageError("--prefix starts with a letter, and has only letters, digits and hyphens, as in BUG.");
      const map = Object.fromEntries((options.map ?? []).map((pair) => readMapping(pair, ROLES)));
      const commit = options.commit === undefined ? undefined : readCommit(options.commit, options.dir);

      const catalogue = existsSync(options.dir)
        ? openCatalogue(options.dir)
        : assembleCatalogue(resolve(options.dir), []).catalogue;
      progress("Importing…");
      const result = importFiles(catalogue, paths, { ...options, map, prefix, commit }, saveChanges);
      if (options.format === "json") printJson(result);
      else print(importText(result, options));
    });

/** Names of record fields that a column's role has another word for. */
const SYNONYMS: Record<string, string> = {
  body: "description",
  opened: "date",
  runtime: "runtimes",
  tag: "tags",
  rationale: "section",
};

function readMapping(pair: string, fields: readonly string[]): [string, string] {
  const [, column = "", typed = ""] = /^(.+)=(.*)$/s.exec(pair) ?? [];
  if (!column) throw new UsageError(`--map takes COLUMN=FIELD, such as "Impact=severity", not "${pair}".`);
  const field = fields.find((each) => [fold(typed), SYNONYMS[fold(typed)]].includes(fold(each)));
  if (!field) throw new UsageError(`"${typed}" is not a field.${didYouMean(typed, fields)} Use ${oneOf(fields)}.`);
  return [column.trim(), field];
}

/** A hash is taken as it is, since the code may lie in another repository. */
function readCommit(revision: string, dir: string): string {
  if (/^[0-9a-f]{7,64}$/i.test(revision)) return revision.toLowerCase();
  const commit = resolveCommit(existsSync(dir) ? dir : ".", revision) ?? resolveCommit(".", revision);
  if (!commit) throw new UsageError(`git knows no revision "${revision}" here. Pass the commit's hash to --commit.`);
  return commit;
}
