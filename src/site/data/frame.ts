import type { Site } from "../site.ts";

/** What every page shows around its own content. */
export interface Frame {
  title: string;
  sections: { path: string; label: string }[];
}

export function frameOf({ catalogue, conformance, filePages }: Site): Frame {
  const sections = [
    { path: "", label: "Findings", shown: true },
    { path: "board/", label: "Board", shown: true },
    { path: "causes/", label: "Causes", shown: catalogue.findings.some(({ causedBy }) => causedBy.length > 0) },
    { path: "runtimes/", label: "Runtimes", shown: catalogue.runtimes.length > 0 },
    { path: "conformance/", label: "Conformance", shown: conformance.pages > 0 },
    { path: "components/", label: "Code", shown: filePages.size > 0 },
    { path: "decisions/", label: "Decisions", shown: true },
    { path: "triage/", label: "Triage", shown: true },
    { path: "legend/", label: "Legend", shown: true },
  ];
  return { title: catalogue.config.title, sections: sections.filter(({ shown }) => shown) };
}
