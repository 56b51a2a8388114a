/** What git knows of the code that a source cites. */
import { existsSync } from "node:fs";
import { dirname, posix } from "node:path";
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { findOrigin, type Origin } from "../../base/git/origin.ts";
import { findRepository, resolveCommit } from "../../base/git/repository.ts";
import { readTree } from "../../base/git/trees.ts";
import type { Citation } from "../../catalogue/model/cite.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import { addTo } from "../../catalogue/model/group.ts";

/** Paths, and a way to find those that end in a shorter one. */
export interface PathIndex {
  has(path: string): boolean;
  endingIn(tail: string): string[];
}

export interface Code {
  origin?: Origin;
  /** Its files and folders, from the top. Absent with no repository, or no commit in it. */
  paths?: PathIndex;
}

export function readCode(dir: string, commit: string | undefined): Code {
  let folder = dir;
  while (!existsSync(folder)) folder = dirname(folder);
  const top = findRepository(folder)?.top;
  if (!top) return {};
  const revision = (commit && resolveCommit(top, commit)) ?? resolveCommit(top, "HEAD");
  const files = revision ? [...readTree(top, revision).files.keys()] : [];
  const folders = files.flatMap((file) => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1)));
  return { origin: findOrigin(top), paths: revision ? indexPaths([...files, ...folders]) : undefined };
}

export function indexPaths(paths: Iterable<string>): PathIndex {
  const all = new Set(paths);
  const byName = new Map<string, string[]>();
  for (const path of all) addTo(byName, posix.basename(path), path);
  return {
    has: (path) => all.has(path),
    endingIn: (tail) => byName.get(posix.basename(tail))?.filter((path) => path.endsWith(`/${tail}`)) ?? [],
  };
}

/** By item, the citations of the team's own code. */
export function ownCitations(evidence: readonly EvidenceFields[]): Citation[][] {
  return readEvidence(evidence).map(({ kind, repo, citations }) =>
    kind === "consumer" || repo ? [] : citations.filter(({ external }) => !external),
  );
}
