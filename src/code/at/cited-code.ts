/** From a record's citations to their code in the working tree, and from a file to the path that would cite it. */
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { isDefectSite } from "../../catalogue/model/evidence.ts";
import type { Catalogue, CatalogueRecord } from "../../catalogue/model/model.ts";
import { repositoryOf, toCitedPath } from "../../catalogue/model/repositories.ts";
import { checkoutsAtHand } from "../drift/at-hand.ts";
import { findCheckoutsOrFolder } from "../tracing/checkout.ts";
import { citationsOf } from "../tracing/drift.ts";
import type { Cited } from "../tracing/pins.ts";
import type { Place } from "../tracing/source-text.ts";
import { openHead } from "../tracing/target.ts";
import { followEdits, type Located, locateAtHead } from "./locate.ts";
import { findInCheckouts, overlap } from "./place.ts";
import { readEdits } from "./working-tree.ts";

export interface RecordCode {
  /** None where the code is not at hand. */
  citations: Located[];
  /** Those that cite the same code as a defect site. */
  decisions: CatalogueRecord[];
}

export function locateRecord(catalogue: Catalogue, record: CatalogueRecord, repos?: string[]): RecordCode {
  const cited = citationsOf(catalogue, [...new Set([record, ...catalogue.decisions])]);
  const code: RecordCode = { citations: [], decisions: [] };
  for (const head of checkoutsAtHand(catalogue, [record], repos).map(openHead)) {
    const inClone = cited.filter(({ repository }) => repository === head.checkout.repository);
    const atHead = locateAtHead(head, inClone);
    // Only files that git has are read, since any other path may lead out of the repository.
    const paths = atHead.filter((each) => each.record === record && !each.isAsWritten).map(({ now }) => now.path);
    const located = followEdits(head, atHead, readEdits(head, paths, { untracked: true }));
    const own = located.filter((each) => each.record === record);
    const sites = own.filter(({ item }) => isDefectSite(item));
    const sharing = located.filter((each) => each.record !== record && sites.some(({ now }) => overlap(now, each.now)));
    code.citations.push(...own);
    code.decisions.push(...new Set(sharing.map((each) => each.record)));
  }
  return code;
}

interface Editor {
  repos?: readonly string[];
  /** The unsaved text of the file at an absolute path, if it has one. */
  textOf(path: string): string | undefined;
}

/** With an absolute path. Undefined when the file is not at hand. */
export function findCitedCode(catalogue: Catalogue, cited: Cited, { repos, textOf }: Editor): Place | undefined {
  const repository = repositoryOf(catalogue.config, cited.item);
  const checkout = findCheckoutsOrFolder(catalogue, repos).find((each) => each.repository === repository);
  if (!checkout || cited.citation.external) return undefined;

  const head = openHead(checkout);
  const [atHead] = locateAtHead(head, [cited]) as [Located];
  const { path } = findInCheckouts([checkout], join(checkout.top, atHead.now.path));
  const edits = readEdits(head, [path], { text: textOf(join(checkout.top, path)) });
  const [{ now }] = followEdits(head, [atHead], edits) as [Located];
  const file = join(checkout.top, now.path);
  const isAtHand = textOf(file) !== undefined || (existsSync(file) && statSync(file).isFile());
  return isAtHand ? { ...now, path: file } : undefined;
}

export function citedPathOf(catalogue: Catalogue, typed: string, { repos }: Editor): string {
  const { checkout, path } = findInCheckouts(findCheckoutsOrFolder(catalogue, repos), typed);
  return toCitedPath(checkout.repository, path);
}
