/** Judges the findings by a test run, and reopens those that have regressed if asked to. */
import { openCache } from "../base/cache/open.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { today } from "../catalogue/history/today.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { openCatalogue } from "../catalogue/query/find.ts";
import { type Gate, type GateOptions, judgeGate } from "../proof/gate.ts";
import { readReports } from "../proof/junit.ts";
import { reopen } from "../proof/reopen.ts";
import { judgeFindings, type Proof } from "../proof/verdicts.ts";

export interface ProveOptions extends GateOptions {
  dir: string;
  /** JUnit reports: files, folders or globs. */
  reports: readonly string[];
  /** Reopens the findings that have regressed. */
  apply?: boolean;
  dryRun?: boolean;
  warn?(message: string): void;
}

export type ProveResult = Proof & Gate;

export async function proveFindings({
  dir,
  reports,
  apply,
  dryRun,
  warn,
  ...gate
}: ProveOptions): Promise<ProveResult> {
  const results = readReports(reports, warn);
  if (results.length === 0) warn?.("The reports hold no tests.");
  const judge = (catalogue: Catalogue): ProveResult => {
    const proof = judgeFindings(catalogue, results);
    return { ...proof, ...judgeGate(proof, gate) };
  };
  if (!apply) return judge(openCatalogue(dir, openCache(dir)));

  return changeCatalogue(dir, { dryRun }, ({ catalogue }, save) => {
    const result = judge(catalogue);
    const regressed = result.judgements.filter(({ verdict }) => verdict === "regressed");
    save(regressed.map((judgement) => reopen(catalogue, judgement, result.run, today())));
    return result;
  });
}
