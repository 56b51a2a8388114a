/** All that a record's page shows, as plain data. */
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import type { Site } from "../site.ts";
import { markdownHtml } from "../text/markdown.ts";
import type { LinkPreview } from "./entries.ts";
import { answersOf } from "./record/answers.ts";
import { type EvidenceView, evidenceOf } from "./record/evidence.ts";
import { factsOf } from "./record/facts.ts";
import type { Field } from "./record/fields.ts";
import { type Head, headOf } from "./record/head.ts";
import { type Links, linksOf } from "./record/links.ts";
import { type Tests, testsOf } from "./record/tests.ts";
import { type Timeline, timelineOf } from "./record/timeline.ts";

export interface RecordPage {
  id: string;
  type: CatalogueRecord["type"];
  preview: LinkPreview;
  head: Head;
  answers: Field[];
  bodyHtml: string;
  facts: Field[];
  editUrl?: string;
  evidence: EvidenceView;
  tests: Tests;
  links: Links;
  timeline: Timeline;
}

export function recordPage(site: Site, record: CatalogueRecord): RecordPage {
  const tests = testsOf(site, record);
  return {
    id: record.id,
    type: record.type,
    preview: site.previewOf(record),
    head: headOf(site, record),
    answers: answersOf(site, record, tests),
    bodyHtml: markdownHtml(site, { text: record.body, path: record.source.path, self: record.id }),
    facts: factsOf(site, record),
    editUrl: site.source.edit?.(record.source.path),
    evidence: evidenceOf(site, record),
    tests,
    links: linksOf(site, record),
    timeline: timelineOf(site, record),
  };
}
