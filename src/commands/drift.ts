/** Follows citations to today's code, and re-points those that moved. */

import { changeCatalogue, type SaveFiles } from "../catalogue/change-catalogue.ts";
import type { Loaded } from "../catalogue/load/load.ts";
import { requireRecord } from "../catalogue/query/find.ts";
import { findCommits } from "../code/drift/commits.ts";
import { type DriftGate, judgeDrift } from "../code/drift/gate.ts";
import { type Repointing, repoint } from "../code/drift/repoint.ts";
import { requireCheckouts } from "../code/tracing/checkout.ts";
import { type Drift, findDrift, isClosedFinding, isLive } from "../code/tracing/drift.ts";

export interface DriftOptions {
  dir: string;
  /** By default every decision, and every finding that is open anywhere. */
  ids?: readonly string[];
  repos?: readonly string[];
  to?: string;
  closed?: boolean;
  fix?: boolean;
  dryRun?: boolean;
}

export interface DriftResult extends DriftGate {
  /** Each as it was before any rewriting. */
  drifts: Drift[];
  /** Only with `fix`. */
  fix?: Repointing;
  /** The moved citations that `fix` re-points, or would be asked to. */
  moved: Drift[];
  /** Unknown, or moved and not re-pointed, where the finding is open. */
  unsettled: Drift[];
}

export function checkDrift(options: DriftOptions): Promise<DriftResult> {
  const dryRun = !options.fix || options.dryRun;
  return changeCatalogue(options.dir, { dryRun }, (loaded, save) => follow(loaded, save, options));
}

function follow(loaded: Loaded, save: SaveFiles, { ids = [], repos, to, ...options }: DriftOptions): DriftResult {
  const { catalogue } = loaded;
  const usual = catalogue.records.filter((record) => options.closed || !isClosedFinding(catalogue, record));
  const records = ids.length > 0 ? [...new Set(ids.map((id) => requireRecord(loaded, id)))] : usual;
  const drifts = findDrift(catalogue, records, requireCheckouts(catalogue, repos), to);
  findCommits(drifts);
  const fix = options.fix ? repoint(catalogue, drifts) : undefined;
  if (fix) save(fix.changes);

  const live = drifts.filter((drift) => isLive(catalogue, drift));
  const isLeft = (drift: Drift): boolean => drift.state === "moved" && (!fix || fix.left.has(drift));
  return {
    drifts,
    fix,
    moved: drifts.filter(({ state, record }) => state === "moved" && !isClosedFinding(catalogue, record)),
    ...judgeDrift(catalogue, drifts),
    unsettled: live.filter((drift) => drift.state === "unknown" || isLeft(drift)),
  };
}
