/** A record's evidence by kind, with the code that each item cites. */
import type { EvidenceKind } from "../../../../schema/evidence.ts";
import { formatCitation } from "../../../catalogue/model/cite.ts";
import type { CatalogueRecord } from "../../../catalogue/model/model.ts";
import { citationUrl } from "../../../catalogue/model/repositories.ts";
import { shortHash } from "../../../code/tracing/checkout.ts";
import { asCited } from "../../../code/tracing/drift.ts";
import type { DiffLine } from "../../../code/tracing/edited-block.ts";
import type { DriftState } from "../../../code/tracing/trace.ts";
import type { Site } from "../../site.ts";
import { evidenceHtml, plainHtml } from "../../text/plain.ts";
import { noticeFor, type Snippet } from "../cited-lines.ts";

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

export interface EvidenceView {
  /** Why its citations may lack the marks that they deserve. */
  notice?: string;
  groups: { kind: EvidenceKind; title: string; meaning: string; items: ItemView[] }[];
}

interface ItemView {
  anchor: string;
  html: string;
  /** Only if the text doesn't give it. */
  pin?: string;
  snippets: SnippetView[];
}

export interface SnippetView {
  place: string;
  pin?: string;
  state?: DriftState;
  reasonHtml?: string;
  /** Where the lines are today. */
  now?: { place: string; href?: string; isExact: boolean };
  code?: { numbers: string; html: string };
  diff?: DiffLine[];
  omitted: number;
}

export function evidenceOf(site: Site, record: CatalogueRecord): EvidenceView {
  const groups = (Object.keys(EVIDENCE_GROUPS) as EvidenceKind[]).map((kind) => ({
    kind,
    ...(record.type === "decision" && kind === "source"
      ? { title: "Code", meaning: "where it applies" }
      : EVIDENCE_GROUPS[kind]),
    items: record.evidence
      .filter((item) => item.kind === kind)
      .map((item) => ({
        anchor: item.anchor,
        html: evidenceHtml(site, record, item),
        pin: item.commit && !item.text.includes(item.commit) ? shortHash(item.commit) : undefined,
        snippets: (site.citedLines.snippetsOf.get(item) ?? []).map((snippet) => snippetView(site, snippet)),
      })),
  }));
  return {
    notice: noticeFor(site.catalogue, site.citedLines, record),
    groups: groups.filter(({ items }) => items.length > 0),
  };
}

function snippetView(site: Site, { drift, state, code, diff }: Snippet): SnippetView {
  const { citation, repository, pin, target, reason } = drift;
  const range = state === "moved" || state === "changed" ? (drift.to ?? drift.near) : undefined;
  const now = range && { ...asCited(repository, range), external: false };
  return {
    place: formatCitation(citation),
    pin: pin && shortHash(pin.commit),
    state,
    reasonHtml: state && state !== "intact" ? plainHtml(site, reason) : undefined,
    now: now && { place: formatCitation(now), href: citationUrl(repository, now, target?.commit), isExact: !!drift.to },
    code:
      code && !diff
        ? {
            numbers: code.lines.map((_, index) => (citation.start ?? 1) + index).join("\n"),
            html: site.citedLines.highlight?.(code.lines.join("\n"), citation.path) ?? "",
          }
        : undefined,
    diff: diff?.lines,
    omitted: (diff ?? code)?.omitted ?? 0,
  };
}
