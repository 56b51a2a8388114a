/** The changes that reopen regressed findings. Nothing here closes one: a passing test is only a hint. */

import { UsageError } from "../../base/text/errors.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import { effectiveFields, isOpen, openStatuses } from "../../catalogue/model/status.ts";
import { withoutResolution } from "../../catalogue/write/drop-reason.ts";
import type { FileChange } from "../../catalogue/write/write.ts";
import { describeReasons } from "../../proof/describe.ts";
import type { TestRun } from "../../proof/match.ts";
import { failedTheRun } from "../../proof/results.ts";
import { type Judgement, reasonsOf } from "../../proof/verdicts.ts";
import { rewriteFields } from "../edit/rewrite-fields.ts";

export function reopen(catalogue: Catalogue, judgement: Judgement, run: TestRun, today: string): FileChange[] {
  const { finding, tests } = judgement;
  const failed = reasonsOf(judgement).flatMap(({ test, isExpectedToFail }) => (isExpectedToFail ? [] : test));
  // Left in `expectedToFail`, a proof that has lost its mark would make the next run read its failure as a fix.
  const failures = tests.filter(({ verdict }) => verdict === "regressed").flatMap(({ results }) => results);
  const isStillMarked = (test: string): boolean =>
    !run.named(test).some((result) => failures.includes(result) && failedTheRun(result));
  const { status, resolution, byRuntime } = reopenStatuses(catalogue, judgement);
  for (const own of Object.values(byRuntime)) own.expectedToFail &&= own.expectedToFail.filter(isStillMarked);

  return rewriteFields(finding, {
    status,
    resolution,
    byRuntime,
    // An open finding is no duplicate, but the other is still worth a link.
    duplicateOf: undefined,
    related: [...new Set([finding.related, finding.duplicateOf ?? []].flat())],
    // What set it aside or proposed a fix was said before it failed.
    reviewed: undefined,
    deferUntil: undefined,
    maybeFixedIn: [],
    // As witnesses, the failed tests stay accounted for, and will say when it may be fixed again.
    witnessedBy: [...new Set([...finding.witnessedBy, ...failed])],
    expectedToFail: finding.expectedToFail.filter(isStillMarked),
    evidence: [
      ...finding.fields.evidence,
      { kind: "conformance", text: `Reopened ${today}: ${describeReasons(judgement)}.` },
    ],
  }).files;
}

function reopenStatuses(
  catalogue: Catalogue,
  { finding, byRuntime: verdicts }: Judgement,
): Pick<Finding, "status" | "resolution" | "byRuntime"> {
  const [open] = openStatuses(catalogue.config);
  if (!open) throw new UsageError(`${finding.id} can't be reopened, because catalogue.yaml has no open status.`);
  const whole = isOpen(catalogue.config, finding.status)
    ? finding
    : { ...finding, ...withoutResolution(catalogue, finding), status: open };
  const byRuntime = structuredClone(whole.byRuntime);
  for (const [name, verdict] of verdicts) {
    const own = byRuntime[name];
    if (verdict === "regressed" && own?.status) byRuntime[name] = { ...own, status: open, resolution: undefined };
    // The fix is kept where this very run proved it.
    if (verdict === "proven" && !own?.status && runtimeNames(finding, catalogue.runtimes).includes(name))
      byRuntime[name] = { ...own, status: finding.status, resolution: effectiveFields(finding, name).resolution };
  }
  return { ...whole, byRuntime };
}
