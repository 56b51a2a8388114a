/** Whether a finding is fixed on the reader's runtime. Runtimes of which the same can be said share a line. */
import { groupBy } from "../../../catalogue/model/group.ts";
import type { Finding, Runtime } from "../../../catalogue/model/model.ts";
import { type RuntimeState, stateOn } from "../../../catalogue/model/on-runtime.ts";
import { type EffectiveFields, isOpen } from "../../../catalogue/model/status.ts";
import { labelOf } from "../../../catalogue/query/rows.ts";
import type { Verdict } from "../../../proof/verdicts.ts";
import type { Site } from "../../site.ts";
import { filterLinks, referenceLink, type Value } from "./facts.ts";
import { judgementOf } from "./tests.ts";

export interface RuntimeLine {
  runtimes: Runtime[];
  isAffected: boolean;
  /** Or the words that stand in for one. */
  status: string;
  /** How it gets there, unless it lists the runtime. */
  reach?: string;
  fix?: FixPart[];
  resolution?: string;
  verdict?: Verdict;
}

export interface FixPart {
  label: string;
  values: Value[];
}

/** The runtimes where it is open come first, and those that it doesn't reach last. */
export function runtimeLines(site: Site, finding: Finding): RuntimeLine[] {
  const { catalogue } = site;
  const describe = (runtime: string): Omit<RuntimeLine, "runtimes"> => {
    const state = stateOn(catalogue, finding, runtime);
    // Derived runtimes are a guess, which can't clear the others.
    if (!state) return { isAffected: false, status: finding.runtimesDerived ? "not cited" : "not affected" };
    const own = Object.hasOwn(finding.byRuntime, runtime) ? finding.byRuntime[runtime] : undefined;
    return {
      isAffected: true,
      status: state.fields.status,
      reach: own ? undefined : describeReach(site, finding, state),
      fix: fixParts(site, own ?? {}),
      resolution: own?.resolution,
      verdict: judgementOf(site, finding)?.byRuntime?.get(runtime),
    };
  };
  const rank = ({ isAffected, status }: RuntimeLine): number =>
    isAffected ? Number(!isOpen(catalogue.config, status)) : 2;
  return [...groupBy(catalogue.runtimes, ({ name }) => JSON.stringify(describe(name)))]
    .map(([line, runtimes]): RuntimeLine => ({ ...JSON.parse(line), runtimes }))
    .sort((a, b) => rank(a) - rank(b));
}

function describeReach({ table }: Site, finding: Finding, { reach, inheritedFrom }: RuntimeState): string {
  if (reach === "inherited")
    return `inherited from ${inheritedFrom.map((name) => labelOf(table, "runtime", name)).join(" and ")}`;
  const notes = [reach === "shared" && "in shared code", finding.runtimesDerived && "derived from the evidence"];
  return notes.filter(Boolean).join(" · ");
}

/** What has fixed it, what is fixing it, and by when. */
export function fixParts(
  site: Site,
  { fixedIn = [], inProgress = [], milestone }: Partial<EffectiveFields>,
): FixPart[] {
  return [
    { label: "fixed in", values: fixedIn.map((typed) => referenceLink(site, typed)) },
    { label: "in progress in", values: inProgress.map((typed) => referenceLink(site, typed)) },
    { label: "milestone", values: filterLinks(site, "milestone", milestone) },
  ].filter(({ values }) => values.length > 0);
}
