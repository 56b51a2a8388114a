/** Every word that the site uses as a label, with its meaning. */
import type { Term } from "../../../schema/config.ts";
import type { DriftState } from "../../code/tracing/trace.ts";
import type { Verdict } from "../../proof/verdicts.ts";
import type { Site } from "../site.ts";
import { EVIDENCE_GROUPS } from "./record/evidence.ts";
import { usualDecisionStatus } from "./tones.ts";

type LegendSection = [title: string, terms: Term[], badge?: "severity" | "status"];

const CITED_LINES: Record<DriftState, string> = {
  intact: "The same code is on the same lines.",
  moved: "The same code is now elsewhere.",
  changed: "The lines were edited since they were cited.",
  gone: "The lines or their file were deleted.",
  unknown: "The citation could not be followed, so it may be any of these.",
};

const VERDICTS: Record<Verdict, string> = {
  regressed: "It is marked as fixed, but one of its tests fails.",
  "maybe-fixed": "It is open, but its tests no longer show the defect.",
  unproven: "It is marked as fixed, but the run doesn't prove that.",
  "not-run": "It is open, and the run gives no clear result for its tests.",
  reproduced: "It is open, and its tests show the defect.",
  proven: "It is fixed, and the tests that prove it pass.",
};

export function legendSections({ catalogue: { config, areas }, citedLines, proof }: Site): LegendSection[] {
  const termsOf = (entries: string[][]): Term[] => entries.map(([name = "", meaning]) => ({ name, meaning }));
  const explained = ({ name, meaning }: Term): Term => ({
    name,
    meaning: meaning || usualDecisionStatus(name)?.meaning,
  });
  const evidence = Object.entries(EVIDENCE_GROUPS).map(([kind, { title, meaning }]) => [kind, `${title}: ${meaning}.`]);
  return [
    ["Severity", config.severities, "severity"],
    ["Verification", config.verifications],
    ["Status of a finding", config.statuses, "status"],
    ["Status of a decision", config.decisionStatuses.map(explained), "status"],
    ["Provenance", config.provenances ?? []],
    ["Areas", termsOf([...areas].filter(([prefix, name]) => prefix !== name))],
    ["Cited lines", citedLines.hasCode ? termsOf(Object.entries(CITED_LINES)) : []],
    ["What tests say", proof ? termsOf(Object.entries(VERDICTS)) : []],
    ["Evidence", termsOf(evidence)],
    ["Glossary", termsOf(Object.entries(config.glossary))],
  ];
}
