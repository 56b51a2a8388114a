/** Each cause, with what a fix of it would settle. */
import { countBySeverity, createConsequenceFinder, describeConsequences } from "../../catalogue/model/dependencies.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { stateOn } from "../../catalogue/model/on-runtime.ts";
import { isOpen, isOpenAnywhere } from "../../catalogue/model/status.ts";
import { compareCounts } from "../../catalogue/query/query.ts";

export interface Cause {
  finding: Finding;
  isClosed: boolean;
  /** Its open symptoms, through any chain. */
  symptoms: Finding[];
  /** `settles 4, unblocks an S1`. */
  summary: string;
}

/** The largest first, and of equal ones the most severe. One with no open symptom is done with. */
export function listCauses(catalogue: Catalogue): Cause[] {
  const findConsequences = createConsequenceFinder(catalogue);
  const causes = catalogue.findings.flatMap((finding) => {
    const consequences = findConsequences(finding);
    const { settles: symptoms } = consequences;
    if (symptoms.length === 0) return [];
    const isClosed = !isOpenAnywhere(catalogue.config, finding);
    const counts = countBySeverity(catalogue, [finding, ...symptoms]);
    return { finding, isClosed, symptoms, summary: describeConsequences(catalogue, consequences), counts };
  });
  return causes.sort((a, b) => b.symptoms.length - a.symptoms.length || compareCounts(a.counts, b.counts));
}

/** How many of the findings are open on each runtime that has any. */
export function countByRuntime(
  catalogue: Catalogue,
  findings: Finding[],
): { name: string; label: string; open: number }[] {
  return catalogue.runtimes.flatMap(({ name, label }) => {
    const states = findings.flatMap((finding) => stateOn(catalogue, finding, name) ?? []);
    const open = states.filter(({ fields }) => isOpen(catalogue.config, fields.status)).length;
    return open > 0 ? { name, label, open } : [];
  });
}
