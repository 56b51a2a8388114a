/** What a release fixed, and what is known to be wrong with it, from the catalogue as two revisions had it. */

import { didYouMean, oneOf } from "../../../schema/wording.ts";
import { createCache } from "../../base/cache/cache.ts";
import { openCache } from "../../base/cache/open.ts";
import { findRepository, type GitRepository, resolveCommit } from "../../base/git/repository.ts";
import { commonAncestor } from "../../base/git/trees.ts";
import { isError } from "../../base/text/diagnostic.ts";
import { UsageError } from "../../base/text/errors.ts";
import { editsByRecord, readHistory } from "../../catalogue/history/history.ts";
import { catalogueAt, folderAt } from "../../catalogue/history/revision.ts";
import { assembleCatalogue, type Loaded } from "../../catalogue/load/load.ts";
import type { Catalogue, Runtime } from "../../catalogue/model/model.ts";
import { isOpenAnywhere } from "../../catalogue/model/status.ts";
import { SHALLOW_ADVICE } from "../../code/tracing/checkout.ts";
import { type Comparison, compareCatalogues, type Entry } from "./compare.ts";

export interface ReleaseNotesOptions {
  dir: string;
  since: string;
  /** By default, HEAD. */
  until?: string;
  runtime?: string;
}

export interface ReleaseNotes {
  since: { name: string; commit: string };
  until: { name: string; commit: string };
  runtime?: Runtime;
  /** As it stood at `until`. */
  catalogue: Catalogue;
  lists: Comparison;
  warnings: string[];
  /** What could not be read at either revision, and so may be missing or in the wrong list. */
  errors: string[];
}

export function releaseNotes({ dir, runtime: typed, ...names }: ReleaseNotesOptions): ReleaseNotes {
  const repository = findRepository(dir);
  if (!repository)
    throw new UsageError(
      (spell) => `${dir} is no folder of a git repository. Name the catalogue with ${spell("dir")}.`,
    );
  const [since, until] = [revision(repository, names.since), revision(repository, names.until ?? "HEAD")];
  if (since.commit !== until.commit && commonAncestor(dir, [since.commit, until.commit]) === until.commit)
    throw new UsageError(
      (spell) => `${spell("since")} ${since.name} is later than ${spell("until")} ${until.name}. Swap them.`,
    );

  const folder = folderAt(repository, revision(repository, "HEAD").commit, until.commit);
  if (!folder) throw new UsageError(`${until.name} has no catalogue at ${dir}. Only what is committed is read.`);
  const formerFolder = folderAt(folder, until.commit, since.commit);
  if (!formerFolder && repository.shallow)
    throw new UsageError(`${since.name} has no catalogue at ${dir}, and it may have been moved. ${SHALLOW_ADVICE}`);

  const cache = openCache(dir) ?? createCache();
  const after = catalogueAt(folder, until.commit, cache);
  const before = formerFolder ? catalogueAt(formerFolder, since.commit, cache) : assembleCatalogue(dir, []);
  const { catalogue } = after;
  const runtime = typed === undefined ? undefined : requireRuntime(catalogue, typed, until.name);
  const lists = compareCatalogues(before.catalogue, catalogue, runtime?.name);

  const warnings = formerFolder
    ? []
    : [`There was no catalogue at ${since.name}, so every open finding counts as new.`];
  const undated = importedAsClosed({ ...catalogue, dir }, until.commit, lists.fixed);
  if (undated.length > 0) {
    const ids = undated.map(({ finding }) => finding.id).join(", ");
    if (repository.shallow)
      throw new UsageError(`Only the history tells which release fixed ${ids}. ${SHALLOW_ADVICE}`);
    warnings.push(`These were imported as already fixed, in an unknown release, and are left out: ${ids}.`);
  }
  lists.fixed = lists.fixed.filter((entry) => !undated.includes(entry));
  const errors = [...errorsAt(since.name, before), ...errorsAt(until.name, after)];
  return { since, until, runtime, catalogue, lists, warnings, errors: [...new Set(errors)] };
}

function revision({ top, shallow }: GitRepository, name: string): ReleaseNotes["since"] {
  const commit = resolveCommit(top, name);
  if (commit) return { name, commit };
  const advice = shallow ? SHALLOW_ADVICE : "Check the name, or run `git fetch --tags`.";
  throw new UsageError(`"${name}" is not a tag, branch or commit in ${top}. ${advice}`);
}

function requireRuntime({ runtimes }: Catalogue, typed: string, revision: string): Runtime {
  const found = runtimes.find(({ name, label }) =>
    [name, label].some((each) => each.toLowerCase() === typed.toLowerCase()),
  );
  if (found) return found;
  const names = runtimes.map(({ name }) => name);
  throw new UsageError((spell) => {
    const otherwise = names.length > 0 ? ` Use ${oneOf(names)}.` : ` Leave ${spell("runtime")} out.`;
    return `The catalogue has no runtime "${typed}" at ${revision}.${didYouMean(typed, names) || otherwise}`;
  });
}

/** An import brings in the fixes of years, which are not this release's. */
function importedAsClosed(catalogue: Catalogue, commit: string, fixed: Entry[]): Entry[] {
  const imported = fixed.filter(({ finding, isAdded }) => isAdded && finding.imported);
  if (imported.length === 0) return [];
  const history = readHistory(catalogue, commit);
  const edits = editsByRecord(history);
  return imported.filter(
    ({ finding }) =>
      !edits
        .get(finding.id)
        ?.some(({ before }) => before?.type === "finding" && isOpenAnywhere(history.config, before)),
  );
}

function errorsAt(revision: string, { diagnostics }: Loaded): string[] {
  return diagnostics.filter(isError).map(({ file, line, message }) => `At ${revision}, ${file}:${line}: ${message}`);
}
