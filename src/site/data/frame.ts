import { fileKey } from "../../catalogue/model/cited-files.ts";
import { defectSites } from "../../catalogue/model/evidence.ts";
import type { Finding } from "../../catalogue/model/model.ts";
import { testsOf } from "../../proof/named-tests.ts";
import type { Sources } from "../sources.ts";

/** What every page shows around its own content. */
export interface Frame {
  title: string;
  sections: { path: string; label: string }[];
}

/** It stops at the first finding that a section would show, since `dev` needs it for every page. */
export function frameOf({ catalogue: { config, findings, runtimes }, results }: Sources): Frame {
  const hasTests = results !== undefined || findings.some((finding) => testsOf(finding).length > 0);
  const citesFile = (finding: Finding): boolean =>
    defectSites(finding).some(({ item, citation }) => fileKey(config, item, citation));
  const sections = [
    { path: "", label: "Findings", shown: true },
    { path: "board/", label: "Board", shown: true },
    { path: "causes/", label: "Causes", shown: findings.some(({ causedBy }) => causedBy.length > 0) },
    { path: "runtimes/", label: "Runtimes", shown: runtimes.length > 0 },
    { path: "conformance/", label: "Conformance", shown: hasTests },
    { path: "components/", label: "Code", shown: findings.some(citesFile) },
    { path: "decisions/", label: "Decisions", shown: true },
    { path: "triage/", label: "Triage", shown: true },
    { path: "legend/", label: "Legend", shown: true },
  ];
  return { title: config.title, sections: sections.filter(({ shown }) => shown) };
}
