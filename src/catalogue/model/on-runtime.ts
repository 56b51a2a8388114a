/** A finding's state on one runtime. Filters, marks, counts, exports and release notes all take it from here. */
import type { Catalogue, Finding, Runtime, Vocabulary } from "./model.ts";
import { findReach, type Reach } from "./reach.ts";
import { embeddedIn, runtimeNames } from "./runtimes.ts";
import { type EffectiveFields, effectiveFields, isFixed, isOpen } from "./status.ts";

/** All that decides where a finding stands. An earlier version of a record has these too. */
export type Placed = EffectiveFields & Pick<Finding, "runtimes" | "inSharedCode" | "byRuntime">;

export interface RuntimeState {
  reach: Reach;
  /** The embedded runtimes that have the finding as their own. */
  inheritedFrom: string[];
  fields: EffectiveFields;
}

/** Those that it lists, and any that it would not reach but for a status under `byRuntime`. */
export function ownRuntimes(finding: Placed, runtimes: readonly Runtime[]): string[] {
  const own = runtimeNames(finding, runtimes);
  const extent = { own, inSharedCode: finding.inSharedCode };
  const unlisted = Object.entries(finding.byRuntime).flatMap(([name, { status }]) =>
    status && !findReach(extent, name, embeddedIn(runtimes, name)) ? [name] : [],
  );
  return [...own, ...unlisted];
}

/**
 * Undefined if the finding doesn't affect the runtime. One that arrives by several ways, such as two embedded runtimes,
 * is open while it is open by one of them. The runtime's own entry under `byRuntime` has the last word.
 */
export function stateOn({ config, runtimes }: Vocabulary, finding: Placed, runtime: string): RuntimeState | undefined {
  const { inSharedCode, byRuntime } = finding;
  const own = finding.runtimes === "all" ? [runtime] : ownRuntimes(finding, runtimes);
  const embedded = embeddedIn(runtimes, runtime);
  const reach = findReach({ own, inSharedCode }, runtime, embedded);
  if (!reach) return undefined;
  if (reach === "own") return { reach, inheritedFrom: [], fields: effectiveFields(finding, runtime) };

  const through = embedded.filter((inner) => own.includes(inner) || byRuntime[inner]?.status);
  // A plan of its own says that the runtime has work to do, even where what it embeds is fixed.
  const isDirect = inSharedCode || Object.hasOwn(byRuntime, runtime);
  const ways = [...through, ...(isDirect ? [undefined] : [])].map((inner) => effectiveFields(finding, inner));
  const decisive =
    ways.find(({ status }) => isOpen(config, status)) ?? ways.find(({ status }) => isFixed(config, status)) ?? ways[0];
  const all = (list: "fixedIn" | "inProgress"): string[] => [...new Set(ways.flatMap((way) => way[list]))];
  const arriving = { ...finding, ...decisive, fixedIn: all("fixedIn"), inProgress: all("inProgress") };
  return {
    reach,
    inheritedFrom: embedded.filter((inner) => own.includes(inner)),
    fields: effectiveFields(arriving, runtime),
  };
}

/** Undefined if the finding doesn't affect the runtime. */
export function isOpenOn(vocabulary: Vocabulary, finding: Placed, runtime: string): boolean | undefined {
  const state = stateOn(vocabulary, finding, runtime);
  return state && isOpen(vocabulary.config, state.fields.status);
}

/** The finding with its fields on one runtime in place of its own. */
export function findingOn(catalogue: Catalogue, finding: Finding, runtime: string): Finding {
  return { ...finding, ...stateOn(catalogue, finding, runtime)?.fields, byRuntime: {} };
}
