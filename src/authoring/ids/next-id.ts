import { join, posix } from "node:path";
import fastGlob from "fast-glob";
import { didYouMean, fold } from "../../../schema/wording.ts";
import { type Cache, remember } from "../../base/cache/cache.ts";
import { filesEverHeld, findCheckpoint } from "../../base/git/log.ts";
import { findRepository, type GitRepository, otherWorkTrees } from "../../base/git/repository.ts";
import { UsageError } from "../../base/text/errors.ts";
import { isRecordPath } from "../../catalogue/load/read-files.ts";
import { isSameId } from "../../catalogue/model/ids.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { nextId, randomId } from "./id-scheme.ts";

/** An id in this area that no record has or had. */
export function newId(catalogue: Catalogue, area: string, alsoTaken: readonly string[] = []): string {
  const taken = [...takenIds(catalogue), ...alsoTaken];
  if (catalogue.config.ids !== "unique") return nextId(taken, area);
  const id = randomId(area);
  return taken.some((other) => isSameId(other, id)) ? newId(catalogue, area, alsoTaken) : id;
}

/**
 * Ids and aliases, and the names of files that are unreadable, deleted, on another branch or in another work tree.
 * None is given twice.
 */
function takenIds({ dir, records, files, cache }: Catalogue): string[] {
  const repository = findRepository(dir);
  const elsewhere = repository ? [...filesOnAnyBranch(repository, cache), ...filesInOtherWorkTrees(repository)] : [];
  const paths = [...files.map(({ path }) => path), ...elsewhere];
  return [
    ...records.flatMap(({ id, aliases }) => [id, ...aliases]),
    ...paths.filter(isRecordPath).map((path) => posix.parse(path).name.replace(/_$/, "")),
  ];
}

function filesOnAnyBranch(repository: GitRepository, cache?: Cache): string[] {
  const checkpoint = findCheckpoint(repository.top, repository.head);
  const inputs = [checkpoint, repository.prefix, repository.overrides];
  const older = remember(cache, "file-names", inputs, () =>
    checkpoint ? filesEverHeld(repository, { tips: [checkpoint] }) : [],
  );
  return [...older, ...filesEverHeld(repository, { tips: [], since: checkpoint })];
}

function filesInOtherWorkTrees(repository: GitRepository): string[] {
  const options = { followSymbolicLinks: false, suppressErrors: true, ignore: ["**/node_modules"] };
  return otherWorkTrees(repository).flatMap((other) =>
    fastGlob.sync("**/*.md", { ...options, cwd: join(other, repository.prefix) }),
  );
}

export function knownAreas({ config, records }: Catalogue): string[] {
  return [...new Set([...Object.keys(config.areas), ...records.map(({ area }) => area)])];
}

/** The prefix that a user means by a prefix in any case, or by an area's name. A new prefix is fine. */
export function readArea(catalogue: Catalogue, typed: string): string {
  const known = knownAreas(catalogue);
  const prefix = typed.toUpperCase().replace(/-$/, "");
  const area =
    known.find((each) => each.toUpperCase() === prefix) ??
    known.find((each) => fold(catalogue.config.areas[each] ?? "") === fold(typed) && typed.trim());
  if (area) return area;
  if (/^[A-Z][A-Z\d]*(?:-[A-Z\d]+)*$/.test(prefix)) return prefix;
  const advice = didYouMean(typed, known) || ` Give the letters that its ids start with, such as ${known[0] ?? "QU"}.`;
  throw new UsageError(`"${typed}" is not an area.${advice}`);
}
