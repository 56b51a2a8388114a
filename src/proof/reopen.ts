/** The changes that reopen regressed findings. Nothing here closes one: a passing test is only a hint. */

import { UsageError } from "../base/text/errors.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { runtimeNames } from "../catalogue/model/runtimes.ts";
import { effectiveFields, isOpen, openStatuses } from "../catalogue/model/status.ts";
import { dropResolution } from "../catalogue/write/drop-reason.ts";
import { editRecord, type YamlEdit } from "../catalogue/write/edit-record.ts";
import type { FileChange } from "../catalogue/write/write.ts";
import { describeReasons } from "./describe.ts";
import type { TestRun } from "./match.ts";
import { failedTheRun } from "./results.ts";
import { type Judgement, reasonsOf } from "./verdicts.ts";

export function reopen(catalogue: Catalogue, judgement: Judgement, run: TestRun, today: string): FileChange {
  const { finding } = judgement;
  const failed = reasonsOf(judgement).flatMap(({ test, isExpectedToFail }) => (isExpectedToFail ? [] : test));
  const witnessedBy = [...new Set([...finding.witnessedBy, ...failed])];
  const conformance = `Reopened ${today}: ${describeReasons(judgement)}.`;
  return editRecord(finding, [
    ...statusEdits(catalogue, judgement),
    // What set it aside or proposed a fix was said before it failed.
    ...["reviewed", "deferUntil", "maybeFixedIn"].map((field) => ({ path: [field], value: undefined })),
    // As witnesses, the failed tests stay accounted for, and will say when it may be fixed again.
    ...(failed.length > 0 ? [{ path: ["witnessedBy"], value: witnessedBy }] : []),
    ...unmarkEdits(judgement, run),
    { path: ["evidence", finding.evidence.length], value: { conformance } },
  ]);
}

/** Left in `expectedToFail`, a proof that has lost its mark would make the next run read its failure as a fix. */
function unmarkEdits({ finding, tests }: Judgement, run: TestRun): YamlEdit[] {
  const failures = tests.filter(({ verdict }) => verdict === "regressed").flatMap(({ results }) => results);
  const unmarked = new Set(failures.filter(failedTheRun));
  const isStale = (test: string): boolean => run.named(test).some((result) => unmarked.has(result));
  const lists = [
    { path: ["expectedToFail"], listed: finding.expectedToFail },
    ...Object.entries(finding.byRuntime).map(([runtime, own]) => ({
      path: ["byRuntime", runtime, "expectedToFail"],
      listed: own.expectedToFail ?? [],
    })),
  ];
  return lists
    .filter(({ listed }) => listed.some(isStale))
    .map(({ path, listed }) => ({ path, value: listed.filter((test) => !isStale(test)) }));
}

function statusEdits(catalogue: Catalogue, { finding, byRuntime }: Judgement): YamlEdit[] {
  const { config, runtimes } = catalogue;
  const [open] = openStatuses(config);
  if (!open) throw new UsageError(`${finding.id} can't be reopened, because catalogue.yaml has no open status.`);
  const wasClosed = !isOpen(config, finding.status);
  const listed = runtimeNames(finding, runtimes);

  const edits: YamlEdit[] = [];
  if (wasClosed) edits.push({ path: ["status"], value: open }, ...dropResolution(catalogue, finding));
  // An open finding is no duplicate, but the other is still worth a link.
  if (finding.duplicateOf) {
    const related = [...new Set([...finding.related, finding.duplicateOf])];
    edits.push({ path: ["duplicateOf"], value: undefined }, { path: ["related"], value: related });
  }
  for (const [runtime, verdict] of byRuntime) {
    const path = ["byRuntime", runtime, "status"];
    const hasOwnStatus = finding.byRuntime[runtime]?.status !== undefined;
    const reason = ["byRuntime", runtime, "resolution"];
    if (verdict === "regressed" && hasOwnStatus) edits.push({ path, value: open }, { path: reason, value: undefined });
    // The fix is kept where this very run proved it.
    if (verdict === "proven" && !hasOwnStatus && listed.includes(runtime))
      edits.push(
        { path, value: finding.status },
        { path: reason, value: effectiveFields(finding, runtime).resolution },
      );
  }
  return edits;
}
