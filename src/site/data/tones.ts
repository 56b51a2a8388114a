import type { Config, Status } from "../../../schema/config.ts";
import type { Tones } from "../text/html.ts";

export function tonesOf({ severities, statuses }: Config): Tones {
  const severity = severities.map(({ name }, rank) => [name, toneOfRank(rank, severities.length)]);
  const decisions: Tones["status"] = {
    proposed: "open",
    accepted: "fixed",
    rejected: "closed",
    deprecated: "closed",
    superseded: "closed",
  };
  return {
    severity: Object.fromEntries(severity),
    status: { ...decisions, ...Object.fromEntries(statuses.map((status) => [status.name, toneOf(status)])) },
  };
}

function toneOf({ state, fixed }: Status): Tones["status"][string] {
  return fixed ? "fixed" : state;
}

/** The top step stands out, and the rest of the scale's upper half shares a colour. */
function toneOfRank(rank: number, steps: number): Tones["severity"][string] {
  if (rank === 0) return "high";
  return rank <= steps / 2 ? "medium" : "low";
}
