import type { Config, Status } from "../../../schema/config.ts";
import type { Tones } from "../text/html.ts";

const DECISION_TONES = new Map<string, Tones["status"][string]>([
  ["proposed", "open"],
  ["accepted", "fixed"],
  ["rejected", "closed"],
  ["deprecated", "closed"],
  ["superseded", "closed"],
]);

export function tonesOf({ severities, statuses, decisionStatuses }: Config): Tones {
  const severity = severities.map(({ name }, rank) => [name, toneOfRank(rank, severities.length)]);
  const status = [
    ...DECISION_TONES,
    ...decisionStatuses.map(({ name }) => [name, DECISION_TONES.get(name.toLowerCase())]).filter(([, tone]) => tone),
    ...statuses.map((each) => [each.name, toneOf(each)]),
  ];
  return { severity: Object.fromEntries(severity), status: Object.fromEntries(status) };
}

function toneOf({ state, fixed }: Status): Tones["status"][string] {
  return fixed ? "fixed" : state;
}

/** The top step stands out, and the rest of the scale's upper half shares a colour. */
function toneOfRank(rank: number, steps: number): Tones["severity"][string] {
  if (rank === 0) return "high";
  return rank <= steps / 2 ? "medium" : "low";
}
