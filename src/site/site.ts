/** All that the pages show: the sources, and what follows from them. Nothing here reads anything else. */

import type { RecordEdit } from "../catalogue/history/changes.ts";
import { editsByRecord } from "../catalogue/history/history.ts";
import { recentPeriod } from "../catalogue/history/period.ts";
import { withRanking } from "../catalogue/history/ranked-table.ts";
import type { CatalogueRecord, Finding } from "../catalogue/model/model.ts";
import { tabulate } from "../catalogue/query/table.ts";
import { judgeFindings, type Proof } from "../proof/verdicts.ts";
import type { MeetingFinding } from "../triage/meeting/draft.ts";
import { triageFrom } from "../triage/prepare.ts";
import type { TriageReport } from "../triage/report.ts";
import { type FilePage, indexCitedFiles } from "./data/cited-files.ts";
import { type Conformance, gatherConformance } from "./data/conformance.ts";
import { type LinkPreview, linkPreviews } from "./data/entries.ts";
import { type Frame, frameOf } from "./data/frame.ts";
import { type Listing, listingOf } from "./data/listing.ts";
import { type Decided, decidedByRecord, meetingFindings } from "./data/meeting.ts";
import { tonesOf } from "./data/tones.ts";
import { readSources, type SiteOptions, type Sources } from "./sources.ts";
import type { TableData } from "./table/list.ts";
import { type Linkify, linkifier } from "./text/linkify.ts";

export type { SiteOptions };

/** Each is worked out when it is first read, so `dev` pays only for the page that it shows. Spreading loses them. */
interface Derived {
  frame: Frame;
  table: TableData;
  /** Of all findings. */
  listing: Listing;
  conformance: Conformance;
  /** Only with `junit`. */
  proof: Proof | undefined;
  linkify: Linkify;
  recordAt: Map<string, CatalogueRecord>;
  citedFiles: Map<string, FilePage>;
  triage: TriageReport;
  editsOf: Map<string, RecordEdit[]>;
  decidedOn: Map<string, Decided[]>;
  forMeeting(finding: Finding): MeetingFinding;
  previewOf(record: CatalogueRecord): LinkPreview;
}

export interface Site extends Sources, Derived {}

export async function gatherSite(options: SiteOptions, how: { refuseErrors: boolean }): Promise<Site> {
  return siteFrom(await readSources(options, how));
}

export function siteFrom(sources: Sources): Site {
  const { catalogue, at, results, citedLines, history, today } = sources;
  const site = { ...sources } as Site;
  const makers: { [Name in keyof Derived]: () => Derived[Name] } = {
    frame: () => frameOf(site),
    table: () => ({
      ...withRanking(catalogue, tabulate(catalogue, today), history, today),
      tones: tonesOf(catalogue.config),
    }),
    listing: () => listingOf(site.table, { of: "findings" }, at),
    conformance: () => gatherConformance(catalogue, site.proof),
    proof: () => results && judgeFindings(catalogue, results),
    linkify: () => linkifier(catalogue, at),
    recordAt: () => new Map(catalogue.records.map((record) => [record.source.path, record])),
    citedFiles: () => indexCitedFiles(catalogue, site.table, at, site.citationUrls),
    triage: () =>
      triageFrom(catalogue, {
        proof: site.proof,
        drifts: citedLines.drifts,
        history,
        today,
        period: recentPeriod(today),
      }),
    editsOf: () => editsByRecord(history),
    decidedOn: () => decidedByRecord(catalogue),
    forMeeting: () => meetingFindings(catalogue, citedLines.drifts),
    previewOf: () => linkPreviews(catalogue),
  };
  for (const [name, make] of Object.entries(makers)) {
    const get = (): unknown => Object.defineProperty(site, name, { value: make() })[name as keyof Derived];
    Object.defineProperty(site, name, { get, configurable: true });
  }
  return site;
}
