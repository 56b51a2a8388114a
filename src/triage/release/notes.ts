/** What a release fixed, and what is known to be wrong with it, from the catalogue as two revisions had it. */

import { createCache } from "../../base/cache/cache.ts";
import { openCache } from "../../base/cache/open.ts";
import { commitTime, lastCommitBy } from "../../base/git/log.ts";
import { commonAncestor, findRepository, type GitRepository, resolveCommit } from "../../base/git/repository.ts";
import { isError } from "../../base/text/diagnostic.ts";
import { UsageError } from "../../base/text/errors.ts";
import type { RecordEdit } from "../../catalogue/history/changes.ts";
import { editsByRecord, readHistory } from "../../catalogue/history/history.ts";
import { catalogueAt, folderAt } from "../../catalogue/history/revision.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import type { Catalogue, Runtime } from "../../catalogue/model/model.ts";
import { isOpenAnywhere } from "../../catalogue/model/status.ts";
import { requireRuntime } from "../../catalogue/query/find.ts";
import { isHash } from "../../code/fixes/fix-commit.ts";
import { type Checkout, requireCheckouts, SHALLOW_ADVICE } from "../../code/tracing/checkout.ts";
import { correctByFixes, type Holds, locateFixes } from "./by-the-fix.ts";
import { type Comparison, compareCatalogues, type Entry } from "./compare.ts";

export interface ReleaseNotesOptions {
  dir: string;
  since: string;
  /** By default, HEAD. */
  until?: string;
  runtime?: string;
  /** The first is the clone that has the releases, if that is not the catalogue's own. */
  repos?: readonly string[];
}

type Release = { name: string; commit: string };

export interface ReleaseNotes {
  since: Release;
  until: Release;
  runtime?: Runtime;
  /** As it stood at `until`. */
  catalogue: Catalogue;
  lists: Comparison;
  warnings: string[];
  /** What could not be read at either revision, and so may be missing or in the wrong list. */
  errors: string[];
}

export function releaseNotes({ dir, repos, runtime: typed, ...names }: ReleaseNotesOptions): ReleaseNotes {
  const home = findRepository(dir);
  if (!home)
    throw new UsageError(
      (spell) => `${dir} is no folder of a git repository. Name the catalogue with ${spell("dir")}.`,
    );
  const cache = openCache(dir) ?? createCache();
  const head = revision(home, "HEAD").commit;
  const today = catalogueAt(home, head, cache).catalogue;
  const [code] = requireCheckouts({ ...today, dir }, repos);
  const [since, until] = [revision(code, names.since), revision(code, names.until ?? "HEAD")];
  if (since.commit !== until.commit && commonAncestor(code.top, [since.commit, until.commit]) === until.commit)
    throw new UsageError(
      (spell) => `${spell("since")} ${since.name} is later than ${spell("until")} ${until.name}. Swap them.`,
    );

  const isTogether = code.cataloguePrefix !== undefined;
  const [from, to] = [since, until].map((release) => (isTogether ? release.commit : matchRelease(home, code, release)));
  const folder = to ? folderAt(home, head, to) : undefined;
  if (!folder && isTogether)
    throw new UsageError(`${until.name} has no catalogue at ${dir}. Only what is committed is read.`);
  const formerFolder = folder && from && to ? folderAt(folder, to, from) : undefined;
  if (!formerFolder && home.shallow)
    throw new UsageError(`${since.name} has no catalogue at ${dir}, and it may have been moved. ${SHALLOW_ADVICE}`);

  const empty: Loaded = { catalogue: { ...today, findings: [], index: new Map() }, diagnostics: [] };
  const before = formerFolder && from ? catalogueAt(formerFolder, from, cache) : empty;
  const after = folder && to ? catalogueAt(folder, to, cache) : empty;
  const releases = [since.commit, until.commit];
  const [heldBefore, holds] = locateFixes(code.top, revision(code, "HEAD").commit, releases) as [Holds, Holds];
  const catalogue = correctByFixes(after.catalogue, today, holds);
  const runtime = typed === undefined ? undefined : requireRuntime(catalogue, typed, ` at ${until.name}`);
  const lists = compareCatalogues(correctByFixes(before.catalogue, today, heldBefore), catalogue, runtime?.name);

  const warnings = formerFolder
    ? []
    : [`There was no catalogue at ${since.name}, so every open finding counts as new.`];
  const unlocated = lists.fixed.filter(({ fixedIn }) => holds(fixedIn) === undefined);
  const undated = importedAsClosed({ ...after.catalogue, dir }, to ?? head, unlocated);
  const elsewhere = unlocated.filter((entry) => !undated.includes(entry) && entry.fixedIn.some(isHash));
  if ((undated.length > 0 && home.shallow) || (elsewhere.length > 0 && code.shallow))
    throw new UsageError(
      `Only the history tells which release fixed ${idsOf([...undated, ...elsewhere])}. ${SHALLOW_ADVICE}`,
    );
  if (undated.length > 0)
    warnings.push(`These were imported as already fixed, in an unknown release, and are left out: ${idsOf(undated)}.`);
  if (elsewhere.length > 0)
    warnings.push(
      `The commits that fixed ${idsOf(elsewhere)} are not in this history, so each goes by when its record was closed.`,
    );
  lists.fixed = lists.fixed.filter((entry) => !undated.includes(entry));
  const errors = [...errorsAt(since.name, before), ...errorsAt(until.name, after)];
  return { since, until, runtime, catalogue, lists, warnings, errors: [...new Set(errors)] };
}

function idsOf(entries: readonly Entry[]): string {
  return entries.map(({ finding }) => finding.id).join(", ");
}

/** The catalogue's commit for a release of another repository: its own tag of that name, or else its last one by then. */
function matchRelease(home: GitRepository, code: Checkout, { name, commit }: Release): string | undefined {
  const named = resolveCommit(home.top, name === "HEAD" ? name : `refs/tags/${name}`);
  return named ?? lastCommitBy(home.top, commitTime(code.top, commit));
}

function revision({ top, shallow }: Pick<GitRepository, "top" | "shallow">, name: string): Release {
  const commit = resolveCommit(top, name);
  if (commit) return { name, commit };
  const advice = shallow ? SHALLOW_ADVICE : "Check the name, or run `git fetch --tags`.";
  throw new UsageError(`"${name}" is not a tag, branch or commit in ${top}. ${advice}`);
}

/** An import brings in the fixes of years, which are not this release's. */
function importedAsClosed(catalogue: Catalogue, commit: string, fixed: Entry[]): Entry[] {
  const imported = fixed.filter(({ finding, isAdded }) => isAdded && finding.imported);
  if (imported.length === 0) return [];
  const history = readHistory(catalogue, commit);
  const edits = editsByRecord(history);
  const wasOpen = ({ before }: RecordEdit): boolean =>
    before?.type === "finding" && isOpenAnywhere(history.config, before);
  return imported.filter(({ finding }) => !edits.get(finding.id)?.some(wasOpen));
}

function errorsAt(revision: string, { diagnostics }: Loaded): string[] {
  return diagnostics.filter(isError).map(({ file, line, message }) => `At ${revision}, ${file}:${line}: ${message}`);
}
