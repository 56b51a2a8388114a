/** Brings registers into the catalogue. */
import { existsSync } from "node:fs";
import { didYouMean, fold, oneOf } from "../../schema/wording.ts";
import { resolveCommit } from "../base/git/repository.ts";
import { UsageError } from "../base/text/errors.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import type { ImportOptions } from "../import/pipeline/draft.ts";
import { type ImportResult, importFiles } from "../import/pipeline/import.ts";
import { ROLES } from "../import/tables/names.ts";

export interface ImportRequest extends ImportOptions {
  dir: string;
  paths: readonly string[];
  dryRun?: boolean;
}

export async function importRegisters({ dir, paths, dryRun, ...typed }: ImportRequest): Promise<ImportResult> {
  const prefix = typed.prefix?.replace(/-$/, "");
  if (prefix !== undefined && !/^[A-Za-z][A-Za-z0-9-]*$/.test(prefix))
    throw new UsageError("--prefix starts with a letter, and has only letters, digits and hyphens, as in BUG.");
  if (typed.prefer && !typed.update) throw new UsageError("--prefer settles the conflicts of an update. Add --update.");
  const map = Object.fromEntries(Object.entries(typed.map ?? {}).map(([column, field]) => [column, readField(field)]));
  const commit = typed.commit === undefined ? undefined : readCommit(typed.commit, dir);
  return changeCatalogue(dir, { dryRun, create: true }, ({ catalogue }, save) =>
    importFiles(catalogue, paths, { ...typed, prefix, map, commit }, save),
  );
}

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
  if (!commit) throw new UsageError(`git knows no revision "${revision}" here. Pass the commit's hash to --commit.`);
  return commit;
}
