import { count, firstOf } from "../../../schema/wording.ts";
import type { Spell } from "../../base/text/errors.ts";
import type { Gate } from "../../proof/gate.ts";
import { countTests, fullName } from "../../proof/results.ts";
import { type Judgement, type Proof, reasonsOf, tallyOf, VERDICTS, type Verdict } from "../../proof/verdicts.ts";
import { columns, paint } from "./style.ts";

const STYLES = {
  regressed: "red",
  "maybe-fixed": "yellow",
  unproven: "yellow",
  "not-run": "dim",
  reproduced: "dim",
  proven: "green",
} as const;

/** Verdicts that change nothing, and so need no reason unless a test is flaky. */
const EXPECTED: Verdict[] = ["proven", "reproduced"];
const MOST_REASONS = 5;
const MOST_IDS = 8;

export function proofJson({ judgements, unaccounted }: Proof, reopened: string[]): unknown {
  return {
    findings: judgements.map(({ finding, verdict, byRuntime, tests }) => ({
      id: finding.id,
      verdict,
      byRuntime: Object.fromEntries(byRuntime),
      tests: tests.map(({ test, role, runtime, outcome, message, isExpectedToFail, results }) => {
        const expectedToFail = isExpectedToFail || undefined;
        return { test, role, runtime, outcome, message, expectedToFail, matches: results.map(fullName) };
      }),
    })),
    unaccounted: unaccounted.map(({ result, namedBy }) => {
      return { test: fullName(result), report: result.report, message: result.message, namedBy };
    }),
    reopened,
  };
}

export function proofText({ judgements, unaccounted }: Proof): string {
  const sorted = judgements.toSorted((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  const heads = columns(
    sorted.map(({ finding, verdict }) => [paint(STYLES[verdict], verdict), paint("bold", finding.id), finding.title]),
  ).split("\n");
  const verdicts = sorted.flatMap((judgement, index) => [heads[index], ...details(judgement).map(indent)]);

  const failures = unaccounted.map(({ result, namedBy }) => {
    const hint = namedBy.length > 0 ? paint("dim", ` (named by ${namedBy.join(", ")})`) : "";
    return indent(withMessage(fullName(result), result.message) + hint);
  });
  if (failures.length > 0) failures.unshift(paint("bold", "Failing tests that no finding accounts for"));
  return [verdicts.join("\n"), failures.join("\n")].filter(Boolean).join("\n\n");
}

export function proofSummary({ run, judgements, unaccounted }: Proof): string {
  const tally = tallyOf(judgements).map((group) => `${group.judgements.length} ${group.verdict}`);
  const findings =
    tally.length > 0 ? tally.join(", ") : 'no finding names one in "witnessedBy", "expectedToFail" or "provenBy"';
  const rest = unaccounted.length > 0 ? ` ${count(unaccounted.length, "failure")} unaccounted for.` : "";
  return `${count(countTests(run.results), "test")}: ${findings}.${rest}`;
}

export function describeUnchecked(proof: Proof & Gate, partial: boolean | undefined, spell: Spell): string {
  const { unchecked, unaccounted } = proof;
  const problem = `A test that guards the fix of ${firstOf(unchecked, MOST_IDS)} is absent, skipped or flaky.`;
  if (unaccounted.length > 0) return `${problem} A failure that no finding accounts for may be the cause.`;
  return partial
    ? problem
    : `${problem} If it was renamed, correct the record. For a run of some tests, add ${spell("partial")}.`;
}

function details(judgement: Judgement): string[] {
  const { verdict, byRuntime } = judgement;
  const reasons = reasonsOf(judgement).filter(({ outcome }) => outcome === "flaky" || !EXPECTED.includes(verdict));
  // The verdict of a finding that is open says nothing of the part that is fixed.
  if (verdict !== "unproven") reasons.push(...reasonsOf({ ...judgement, verdict: "unproven" }));
  const lines = reasons
    .slice(0, MOST_REASONS)
    .map(({ test, outcome, message }) => withMessage(`${outcome.padEnd(7)}  ${test}`, message));
  if (reasons.length > MOST_REASONS) lines.push(`and ${reasons.length - MOST_REASONS} more`);
  if ([...byRuntime.values()].some((each) => each !== verdict))
    lines.unshift([...byRuntime].map(([runtime, each]) => `${runtime}: ${paint(STYLES[each], each)}`).join(", "));
  return lines;
}

function withMessage(text: string, message?: string): string {
  return message ? `${text}: ${message}` : text;
}

function indent(line: string): string {
  return `  ${line}`;
}
