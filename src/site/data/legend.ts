/** Every word that the site uses as a label, with its meaning. */
import type { Term } from "../../../schema/config.ts";
import type { DriftState } from "../../code/tracing/trace.ts";
import type { Verdict } from "../../proof/verdicts.ts";
import type { Site } from "../site.ts";
import { EVIDENCE_GROUPS } from "./record/evidence.ts";

export interface Vocabulary {
  title: string;
  terms: Term[];
  badge?: "severity" | "status";
}

/** For those that catalogue.yaml leaves unexplained. */
const DECISION_STATUSES = new Map([
  ["proposed", "Under discussion. It replaces nothing yet."],
  ["accepted", "In force, until an accepted decision supersedes it."],
  ["rejected", "Turned down. It replaces nothing."],
  ["deprecated", "No longer in force, with nothing in its place."],
  ["superseded", "Replaced by a later decision."],
]);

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

export function vocabulariesOf({ catalogue: { config, areas }, citedLines, proof }: Site): Vocabulary[] {
  const decisionStatuses = config.decisionStatuses.map(({ name, meaning }) => ({
    name,
    meaning: meaning || DECISION_STATUSES.get(name.toLowerCase()),
  }));
  const evidence = Object.entries(EVIDENCE_GROUPS).map(([name, { title, meaning }]) => ({
    name,
    meaning: `${title}: ${meaning}.`,
  }));
  const vocabularies: Vocabulary[] = [
    { title: "Severity", terms: config.severities, badge: "severity" },
    { title: "Verification", terms: config.verifications },
    { title: "Status of a finding", terms: config.statuses, badge: "status" },
    { title: "Status of a decision", terms: decisionStatuses, badge: "status" },
    { title: "Provenance", terms: config.provenances ?? [] },
    { title: "Areas", terms: termsOf(areas).filter(({ name, meaning }) => name !== meaning) },
    { title: "Cited lines", terms: citedLines.hasCode ? termsOf(Object.entries(CITED_LINES)) : [] },
    { title: "What tests say", terms: proof ? termsOf(Object.entries(VERDICTS)) : [] },
    { title: "Evidence", terms: evidence },
    { title: "Glossary", terms: termsOf(Object.entries(config.glossary)) },
  ];
  return vocabularies.filter(({ terms }) => terms.length > 0);
}

function termsOf(entries: Iterable<[string, string]>): Term[] {
  return [...entries].map(([name, meaning]) => ({ name, meaning }));
}
