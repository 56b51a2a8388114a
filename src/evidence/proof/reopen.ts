/** The changes that reopen regressed findings. Nothing here closes one: a passing test is only a hint. */
import { compactEvidence } from "../../../schema/evidence.ts";
import { count } from "../../../schema/wording.ts";
import { type Edit, editRecord } from "../../catalogue/edit-record.ts";
import { UsageError } from "../../catalogue/errors.ts";
import type { Catalogue } from "../../catalogue/model.ts";
import { runtimeNames } from "../../catalogue/runtimes.ts";
import { isOpen, openStatuses } from "../../catalogue/status.ts";
import type { FileChange } from "../../catalogue/write.ts";
import { groundsOf, type Judgement } from "./verdicts.ts";

const MOST_FAILURES_QUOTED = 3;

export function reopen(catalogue: Catalogue, judgement: Judgement, today: string): FileChange {
  const { finding } = judgement;
  const failed = groundsOf(judgement).map(({ test }) => test);
  const evidence = [...finding.fields.evidence, { kind: "conformance" as const, text: describe(judgement, today) }];
  return editRecord(finding, [
    ...statusEdits(catalogue, judgement),
    // As witnesses, the failed tests stay accounted for, and will say when it may be fixed again.
    { path: ["witnessedBy"], value: [...new Set([...finding.witnessedBy, ...failed])] },
    appendLast("evidence", evidence.map(compactEvidence)),
  ]);
}

/** By index, so that the items before it keep the form in which they were typed. */
function appendLast(field: string, items: unknown[]): Edit {
  return { path: [field, items.length - 1], value: items.at(-1) };
}

function statusEdits({ config, runtimes }: Catalogue, { finding, byRuntime }: Judgement): Edit[] {
  const [open] = openStatuses(config);
  if (!open) throw new UsageError(`${finding.id} can't be reopened, because catalogue.yaml has no open status.`);
  const wasClosed = !isOpen(config, finding.status);
  const listed = runtimeNames(finding, runtimes);

  const edits: Edit[] = [];
  if (wasClosed) edits.push({ path: ["status"], value: open }, { path: ["duplicateOf"], value: undefined });
  for (const [runtime, verdict] of byRuntime) {
    const path = ["byRuntime", runtime, "status"];
    const hasOwnStatus = finding.byRuntime[runtime]?.status !== undefined;
    if (verdict === "regressed" && hasOwnStatus) edits.push({ path, value: open });
    // The fix still stands where this very run proved it.
    if (verdict === "proven" && !hasOwnStatus && listed.includes(runtime)) edits.push({ path, value: finding.status });
  }
  return edits;
}

function describe(judgement: Judgement, today: string): string {
  const grounds = groundsOf(judgement);
  const quoted = grounds
    .slice(0, MOST_FAILURES_QUOTED)
    .map(({ test, message }) => `${asCode(test)} failed${message ? ` with ${asCode(withoutCitations(message))}` : ""}`);
  const rest = grounds.length - quoted.length;
  if (rest > 0) quoted.push(`${count(rest, "more test")} failed`);
  return `Reopened ${today}: ${quoted.join("; ")}.`;
}

function asCode(text: string): string {
  return `\`${text.replaceAll("`", "'")}\``;
}

/** A line in a stack trace belongs to today's code, and as a citation it would be read against the record's commit. */
function withoutCitations(message: string): string {
  return message.replace(/(\.[a-z]{1,5}):(\d+)/gi, "$1($2)");
}
