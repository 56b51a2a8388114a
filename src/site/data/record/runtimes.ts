/** Whether a finding is fixed on the reader's runtime. Runtimes of which the same can be said share a line. */
import { groupBy } from "../../../catalogue/model/group.ts";
import type { Finding } from "../../../catalogue/model/model.ts";
import { stateOn } from "../../../catalogue/model/on-runtime.ts";
import { type EffectiveFields, isOpen } from "../../../catalogue/model/status.ts";
import { labelOf } from "../../../catalogue/query/rows.ts";
import type { Site } from "../../site.ts";
import { badgeHtml, escapeHtml } from "../../text/html.ts";
import { plainHtml } from "../../text/plain.ts";
import { asideHtml, linkHtml, referenceHtml } from "./fields.ts";
import { judgementOf, testsSayHtml } from "./tests.ts";

/** The runtimes where it is open come first, and those that it doesn't reach last. */
export function runtimeLines(site: Site, finding: Finding): string[] {
  const { catalogue, table, at } = site;
  const verdicts = judgementOf(site, finding)?.byRuntime;

  const describe = (runtime: string): { order: number; mark: string; note: string } => {
    const own = Object.hasOwn(finding.byRuntime, runtime) ? finding.byRuntime[runtime] : undefined;
    const state = stateOn(catalogue, finding, runtime);
    if (!state) {
      // Derived runtimes are a guess, which can't clear the others.
      const words = finding.runtimesDerived ? "not cited" : "not affected";
      return { order: 2, mark: `<span class="muted">${words}</span>`, note: "" };
    }
    const { inheritedFrom: sources, fields } = state;
    const reach = own ? "own" : state.reach;
    const verdict = verdicts?.get(runtime);
    const notes = [
      reach === "inherited" &&
        `inherited from ${escapeHtml(sources.map((name) => labelOf(table, "runtime", name)).join(" and "))}`,
      reach === "shared" && "in shared code",
      !own && reach !== "inherited" && finding.runtimesDerived && "derived from the evidence",
      own && fixHtml(site, own),
      own?.resolution && plainHtml(site, own.resolution, finding.id),
      verdict && testsSayHtml(verdict),
    ];
    return {
      order: isOpen(catalogue.config, fields.status) ? 0 : 1,
      mark: badgeHtml(table.tones, "status", fields.status),
      note: notes.filter(Boolean).join(" · "),
    };
  };

  const runtimes = catalogue.runtimes
    .map(({ name, label }) => ({ link: linkHtml(at.runtime(name), label), ...describe(name) }))
    .sort((a, b) => a.order - b.order);
  return [...groupBy(runtimes, ({ mark, note }) => mark + note).values()].map((alike) => {
    const names = alike.map(({ link }) => link).join(", ");
    return `<span class="runtime-status">${alike[0]?.mark}</span> <span>${names}${asideHtml(alike[0]?.note)}</span>`;
  });
}

/** What has fixed it, what is fixing it, and by when. */
export function fixHtml(site: Site, { fixedIn = [], inProgress = [], milestone }: Partial<EffectiveFields>): string {
  const references = (typed: string[]): string => typed.map((each) => referenceHtml(site, each)).join(", ");
  const parts = [
    fixedIn.length > 0 && `fixed in ${references(fixedIn)}`,
    inProgress.length > 0 && `in progress in ${references(inProgress)}`,
    milestone && `milestone ${linkHtml(site.at.table({ include: { milestone: [milestone] } }), milestone)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}
