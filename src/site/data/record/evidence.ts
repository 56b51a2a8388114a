/** A record's evidence by kind, and where its citations lead. */
import type { EvidenceKind } from "../../../../schema/evidence.ts";
import { fileKey } from "../../../catalogue/model/cited-files.ts";
import type { Cited } from "../../../code/tracing/pins.ts";
import type { Site } from "../../site.ts";
import { urlOnHost } from "../citation-links.ts";

/** In reading order: where it is, what shows it, what is only reasoned, and what is right. */
export const EVIDENCE_GROUPS: Record<EvidenceKind, { title: string; meaning: string }> = {
  source: { title: "Defect sites", meaning: "where the code is wrong" },
  conformance: { title: "Conformance", meaning: "what the test suite shows" },
  live: { title: "Observed live", meaning: "seen on a running system" },
  consumer: { title: "In a consumer", meaning: "code outside this repository" },
  inferred: { title: "Inferred", meaning: "reasoned, not observed" },
  contrast: { title: "Contrast", meaning: "code that is right" },
  severity: { title: "Severity", meaning: "why it is rated so" },
  related: { title: "Related", meaning: "what else bears on it" },
  note: { title: "Notes", meaning: "further context" },
};

/** To the code host, or without one, to what else is known about the file. */
export function citationLink(site: Site, cited: Cited): string | undefined {
  const { catalogue, citationUrls } = site;
  const url = urlOnHost(catalogue.config, citationUrls, cited);
  if (url || citationUrls.has(cited.citation)) return url;
  return site.filePages.get(fileKey(catalogue.config, cited.item, cited.citation) ?? "");
}
