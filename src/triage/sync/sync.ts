/** Brings the catalogue up to date with the code and a test run. Each step works on what the one before it saved. */
import { type Closed, planClose } from "../../authoring/close/close.ts";
import { type FixState, needsClosing, readFixStates } from "../../authoring/close/fix-state.ts";
import { reopen } from "../../authoring/close/reopen.ts";
import type { SaveFiles } from "../../catalogue/change-catalogue.ts";
import { today } from "../../catalogue/history/today.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { readFixCommit } from "../../code/fixes/fix-commit.ts";
import { repointKeeping } from "../../code/fixes/keep-signs.ts";
import type { Checkout } from "../../code/tracing/checkout.ts";
import { type Drift, findDrift } from "../../code/tracing/drift.ts";
import type { TestResult } from "../../proof/results.ts";
import { type Judgement, judgeFindings } from "../../proof/verdicts.ts";
import { findProvenPart, type Proposal, propose } from "./judge.ts";

export interface Synced {
  /** As it is afterwards. */
  catalogue: Catalogue;
  reopened: Judgement[];
  closed: Closed[];
  proposed: (Proposal & { state: FixState })[];
  repointed: string[];
  /** The findings with defect lines that can't be followed, so that no edit of them would be seen. */
  unfollowed: string[];
  /** Of the open findings and the decisions, before they were re-pointed. */
  drifts: Drift[];
}

export function syncCatalogue(
  before: Catalogue,
  save: SaveFiles,
  checkouts: readonly [Checkout, ...Checkout[]],
  results?: readonly TestResult[],
): Synced {
  const { judgements, run } = judgeFindings(before, results ?? []);
  const reopened = judgements.filter(({ verdict }) => verdict === "regressed");
  let catalogue = save(reopened.flatMap((judgement) => reopen(before, judgement, run, today())));

  const isUnclosed = (finding: Finding): boolean => needsClosing(catalogue, finding);
  const read = () => readFixStates(catalogue, catalogue.findings.filter(isUnclosed), checkouts, results);
  let { states, drifts } = read();
  const closed = states.flatMap((state) => {
    const part = findProvenPart(catalogue, state);
    return part ? planClose(catalogue, state, part) : [];
  });
  if (closed.length > 0) {
    catalogue = save(closed.flatMap(({ files }) => files));
    ({ states, drifts } = read());
  }

  const head = readFixCommit(checkouts, "HEAD");
  const proposed = states.flatMap((state) => {
    const proposal = propose(catalogue, state, head);
    return proposal ? { ...proposal, state } : [];
  });
  const toKeep = new Map(proposed.map(({ state, commits }) => [state.finding, commits]));
  drifts.push(...findDrift(catalogue, catalogue.decisions, checkouts));
  const { changes, repointed } = repointKeeping(catalogue, drifts, toKeep);
  const unfollowed = states
    .filter(({ sites }) => sites.some(({ drift }) => drift.state === "unknown" && drift.citation.start && !drift.lacks))
    .map(({ finding }) => finding.id);
  return { catalogue: save(changes), reopened, closed, proposed, repointed, unfollowed, drifts };
}
