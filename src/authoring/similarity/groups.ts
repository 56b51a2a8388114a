/** Findings that may share a cause. Each group is a star, since a chain of likenesses would join unrelated ends. */
import type { Finding } from "../../catalogue/model/model.ts";
import { type Comparison, combine } from "./compare.ts";

export interface SuggestedGroup {
  /** The likeliest cause: the finding that the others are most like. */
  cause: string;
  /** Each with what it shares with the cause, as plain text with backticks for code. */
  symptoms: { id: string; reason: string }[];
}

const WEIGHTS = { words: 1, files: 0.1, lines: 0.15, tests: 0.25, mention: 0.1 };

/** A group starts from a strong likeness. A weaker one joins if it is like the centre and like one more member. */
const THRESHOLDS = { start: 0.4, join: 0.25, second: 0.2 };

/** More than this is too many to judge at a glance. The rest are suggested once these are settled. */
const MOST_SYMPTOMS = 8;

function affinity({ signals }: Comparison): number {
  return combine(signals, WEIGHTS);
}

export function isAlike(comparison: Comparison): boolean {
  return affinity(comparison) >= THRESHOLDS.second;
}

/** `neighbours` has the findings that each is alike to. A finding is in one group at most, and the surest comes first. */
export function suggestGroups(neighbours: Map<Finding, Comparison[]>): SuggestedGroup[] {
  const isStrong = (each: Comparison): boolean => affinity(each) >= THRESHOLDS.start;
  const centres = [...neighbours]
    .map(([centre, alike]) => ({
      centre,
      alike,
      weight: alike.filter(isStrong).reduce((sum, each) => sum + affinity(each), 0),
    }))
    // Of two that are like only each other, the one that is mentioned is the likelier cause.
    .sort((a, b) => b.weight - a.weight || b.centre.backlinks.length - a.centre.backlinks.length);

  const taken = new Set<Finding>();
  return centres.flatMap(({ centre, alike }) => {
    const free = alike.filter(({ finding }) => neighbours.has(finding) && !taken.has(finding) && !hasPlace(finding));
    const core = new Set(free.filter(isStrong).map(({ finding }) => finding));
    if (taken.has(centre) || centre.causedBy.length > 0 || core.size === 0) return [];
    const joins = (each: Comparison): boolean =>
      affinity(each) >= THRESHOLDS.join &&
      Boolean(neighbours.get(each.finding)?.some(({ finding }) => core.has(finding)));
    const members = free
      .filter((each) => isStrong(each) || joins(each))
      .sort((a, b) => affinity(b) - affinity(a))
      .slice(0, MOST_SYMPTOMS);
    for (const { finding } of [{ finding: centre }, ...members]) taken.add(finding);
    const symptoms = members.map(({ finding, signals, describe }) => ({
      id: finding.id,
      reason: describe() + (signals.mention ? ", one mentions the other" : ""),
    }));
    return [{ cause: centre.id, symptoms }];
  });
}

/** A known symptom needs no second cause, and a known cause could close a cycle. */
function hasPlace({ relations }: Finding): boolean {
  return relations.some(({ type }) => type === "causedBy" || type === "causes");
}
