/** Judges the findings by a test run, and reopens those that have regressed if asked to. */
import { openCache } from "../base/cache/open.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { today } from "../catalogue/history/today.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { openCatalogue } from "../catalogue/query/find.ts";
import { readReports } from "../proof/junit.ts";
import { reopen } from "../proof/reopen.ts";
import { type Judgement, judgeFindings, type Proof } from "../proof/verdicts.ts";

export interface ProveOptions {
  dir: string;
  /** JUnit reports: files, folders or globs. */
  reports: readonly string[];
  /** Reopens the findings that have regressed. */
  apply?: boolean;
  dryRun?: boolean;
  /** An unproven fix or an unaccounted failure fails too. */
  strict?: boolean;
  warn?(message: string): void;
}

export interface ProveResult extends Proof {
  /** Ids. */
  regressed: string[];
  /** The ids of fixed findings with a test that the report leaves unclear. */
  unclear: string[];
  /** Whether a pipeline may go on. */
  passed: boolean;
}

export async function proveFindings({ dir, reports, apply, dryRun, strict, warn }: ProveOptions): Promise<ProveResult> {
  const results = readReports(reports, warn);
  if (results.length === 0) warn?.("The reports hold no tests.");
  const judge = (catalogue: Catalogue): ProveResult => {
    const result = conclude(judgeFindings(catalogue, results), strict);
    return { ...result, passed: result.passed && results.length > 0 };
  };
  if (!apply) return judge(openCatalogue(dir, openCache(dir)));

  return changeCatalogue(dir, { dryRun }, ({ catalogue }, save) => {
    const result = judge(catalogue);
    save(result.judgements.filter(isRegressed).map((judgement) => reopen(catalogue, judgement, result.run, today())));
    return result;
  });
}

function conclude(proof: Proof, strict = false): ProveResult {
  const { judgements, unaccounted } = proof;
  const regressed = judgements.filter(isRegressed).map(({ finding }) => finding.id);
  const unclear = judgements.filter(isUnclear).map(({ finding }) => finding.id);
  const hasGaps = unaccounted.length > 0 || judgements.some(hasUnprovenFix);
  return { ...proof, regressed, unclear, passed: regressed.length + unclear.length === 0 && !(strict && hasGaps) };
}

function isRegressed({ verdict }: Judgement): boolean {
  return verdict === "regressed";
}

/** A finding that is still open elsewhere has another verdict, so the tests of one runtime's fix are asked too. */
function hasUnprovenFix({ verdict, tests }: Judgement): boolean {
  return verdict === "unproven" || tests.some((test) => test.verdict === "unproven");
}

function isUnclear({ tests }: Judgement): boolean {
  return tests.some(({ state, outcome }) => state === "fixed" && outcome === "unclear");
}
