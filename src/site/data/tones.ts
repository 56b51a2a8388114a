import type { Config } from "../../../schema/config.ts";
import type { Tones } from "../text/html.ts";

/** The meanings stand in for those that catalogue.yaml leaves out. */
const DECISION_STATUSES = [
  { name: "proposed", tone: "open", meaning: "Under discussion. It replaces nothing yet." },
  { name: "accepted", tone: "fixed", meaning: "In force, until an accepted decision supersedes it." },
  { name: "rejected", tone: "closed", meaning: "Turned down. It replaces nothing." },
  { name: "deprecated", tone: "closed", meaning: "No longer in force, with nothing in its place." },
  { name: "superseded", tone: "closed", meaning: "Replaced by a later decision." },
];

export function usualDecisionStatus(typed: string): { tone: string; meaning: string } | undefined {
  return DECISION_STATUSES.find(({ name }) => name === typed.toLowerCase());
}

export function tonesOf({ severities, statuses, decisionStatuses }: Config): Tones {
  const severity = severities.map(({ name }, rank) => [name, toneOfRank(rank, severities.length)]);
  const status = [
    ...[...DECISION_STATUSES, ...decisionStatuses].map(({ name }) => [name, usualDecisionStatus(name)?.tone]),
    ...statuses.map(({ name, state, fixed }) => [name, fixed ? "fixed" : state]),
  ];
  return { severity: Object.fromEntries(severity), status: Object.fromEntries(status) };
}

/** The top step stands out, and the rest of the scale's upper half shares a colour. */
function toneOfRank(rank: number, steps: number): Tones["severity"][string] {
  if (rank === 0) return "high";
  return rank <= steps / 2 ? "medium" : "low";
}
