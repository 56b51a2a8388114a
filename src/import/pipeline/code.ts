/** What git knows of the code that a source cites: where it is hosted, and which folder the cited paths start from. */
import { existsSync } from "node:fs";
import { dirname, posix } from "node:path";
import type { Repository } from "../../../schema/config.ts";
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { findOrigin, type Origin } from "../../base/git/origin.ts";
import { findRepository, resolveCommit } from "../../base/git/repository.ts";
import { readTree } from "../../base/git/trees.ts";
import type { Citation } from "../../catalogue/model/cite.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { type Draft, fieldsOf, type Legend } from "./draft.ts";

/** Folders that stay at the top of a repository whose code lies under one root. */
const USUALLY_AT_TOP = /^(?:docs?|examples?|\.[\w-]+)\//;

export type PathIndex = ReturnType<typeof indexPaths>;

export interface Code {
  origin?: Origin;
  /** Its files and folders, from the top. Absent with no repository, or no commit in it. */
  paths?: PathIndex;
}

export function readCode(dir: string, commit: string | undefined): Code {
  if (!existsSync(dir)) return readCode(dirname(dir), commit);
  const top = findRepository(dir)?.top;
  if (!top) return {};
  const revision = (commit && resolveCommit(top, commit)) ?? resolveCommit(top, "HEAD");
  const files = revision ? [...readTree(top, revision).files.keys()] : [];
  const folders = files.flatMap((file) => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1)));
  return { origin: findOrigin(top), paths: revision ? indexPaths([...files, ...folders]) : undefined };
}

/** Paths, and a way to find those that end in a shorter one. */
export function indexPaths(paths: Iterable<string>) {
  const all = new Set(paths);
  const byName = groupBy(all, (path) => posix.basename(path));
  return {
    has: (path: string) => all.has(path),
    endingIn: (tail: string) => byName.get(posix.basename(tail))?.filter((path) => path.endsWith(`/${tail}`)) ?? [],
  };
}

/** By item, the citations of the team's own code. */
export function ownCitations(evidence: readonly EvidenceFields[] = []): Citation[][] {
  return readEvidence(evidence).map(({ kind, repo, citations }) =>
    kind === "consumer" || repo ? [] : citations.filter(({ external }) => !external),
  );
}

export function citedPaths(drafts: readonly Draft[]): string[] {
  return drafts.flatMap((draft) => ownCitations(fieldsOf(draft).evidence).flat()).map(({ path }) => path);
}

/** It has no findings but the example that `init` leaves. */
export function isUnused({ findings }: Catalogue): boolean {
  return findings.every(({ id }) => id === "EX-01");
}

/** Only what is missing. A root would change the meaning of the paths in a catalogue that is in use, so that gets none. */
export function proposeRepository(
  catalogue: Catalogue,
  legends: readonly Legend[],
  cited: string[],
  { origin, paths }: Code,
): Partial<Repository> {
  if (legends.some(({ exported }) => exported)) return {};
  const [repository] = Object.values(catalogue.config.repositories);
  const host = !repository && cited.length > 0 ? origin : undefined;
  const root = (paths && findRoot(cited, paths)) ?? legends.find(({ root }) => root)?.root;
  if (!root || repository?.root || !isUnused(catalogue)) return { ...host };

  const isAtTop = (path: string): unknown =>
    !path.startsWith(`${root}/`) && !paths?.has(`${root}/${path}`) && (USUALLY_AT_TOP.test(path) || paths?.has(path));
  const known = catalogue.findings
    .flatMap(({ fields }) => ownCitations(fields.evidence).flat())
    .map(({ path }) => path);
  const topLevel = [...cited, ...known].filter(isAtTop).map((path) => path.replace(/(?<=\/).*/, ""));
  return { ...host, root, topLevel: [...new Set([...(repository?.topLevel ?? []), ...topLevel])].sort() };
}

/** The folder under which most of the cited paths are found, if that is more than are found from the top. */
function findRoot(cited: readonly string[], paths: PathIndex): string | undefined {
  const votes = [...new Set(cited)]
    .filter((path) => path.includes("/"))
    .flatMap((path) => (paths.has(path) ? "" : paths.endingIn(path).map((whole) => whole.slice(0, -path.length - 1))));
  const [best = [], next = []] = [...groupBy(votes, String).values()].sort((a, b) => b.length - a.length);
  return (best.length > next.length && best[0]) || undefined;
}
