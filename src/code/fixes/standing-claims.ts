/** The claims of a fix that still stand, given what each commit did to the catalogue. */

import type { CommitGraph, GraphCommit } from "../../base/git/graph.ts";
import { changesByCommit } from "../../base/git/log.ts";
import { readBlobs } from "../../base/git/objects.ts";
import { isSameRecord, readRecord } from "../../catalogue/history/collisions.ts";
import type { Catalogue, CatalogueRecord, Finding } from "../../catalogue/model/model.ts";
import type { Checkout } from "../tracing/checkout.ts";
import { claimedIn } from "./claims.ts";
import { allFixedIn, listParts } from "./fix-commit.ts";

interface Claim {
  commit: GraphCommit;
  finding: Finding;
}

export function findStandingClaims(
  catalogue: Catalogue,
  { top, cataloguePrefix: prefix }: Checkout,
  commits: CommitGraph,
  isWanted: (finding: Finding) => boolean,
): Claim[] {
  const claims = [...commits.values()].flatMap((commit) =>
    [...new Set(claimedIn(catalogue, commit.message))].filter(isWanted).map((finding) => ({ commit, finding })),
  );
  if (!prefix) return claims;

  const versionsOf = ({ commit, finding }: Claim): string[] =>
    [`${commit.hash}^`, commit.hash].map((revision) => `${revision}:${prefix}${finding.source.path}`);
  const texts = readBlobs(top, claims.flatMap(versionsOf));
  const hashes = claims.map(({ commit }) => commit.hash);
  const paths = changesByCommit(top, hashes);

  return claims.filter((claim) => {
    const { commit, finding } = claim;
    const changed = paths.get(commit.hash)?.flatMap(({ before, after }) => (after ?? before)?.path ?? []) ?? [];
    // A commit of records alone, such as "Close QU-7 on Deno", tells of a fix and is none.
    if (changed.length > 0 && changed.every((path) => path.startsWith(prefix))) return false;

    // A merge or a squash may record how far its fix goes, under a hash of its branch.
    const [before, after] = versionsOf(claim).map((name) => readRecord(texts.get(name)));
    if (countFixes(after) > countFixes(before)) return false;
    const fixedParts = listParts(catalogue, finding).filter((part) => countFixes(part) > 0);
    if (fixedParts.some(({ source }) => changed.includes(prefix + source.path))) return false;

    // Its author meant a record that has been renumbered since.
    return !after || isSameRecord(after, finding) || !catalogue.findings.some((other) => isSameRecord(after, other));
  });
}

function countFixes(record?: CatalogueRecord): number {
  return record?.type === "finding" ? allFixedIn(record).length : 0;
}
