/** All that the pages show: the sources, and what follows from them. Nothing here reads anything else. */

import type { RecordEdit } from "../catalogue/history/changes.ts";
import { editsByRecord } from "../catalogue/history/history.ts";
import { recentPeriod } from "../catalogue/history/period.ts";
import { withRanking } from "../catalogue/history/ranked-table.ts";
import type { CatalogueRecord, Finding } from "../catalogue/model/model.ts";
import { tabulate } from "../catalogue/query/table.ts";
import { judgeFindings, type Proof } from "../proof/verdicts.ts";
import type { MeetingFinding } from "../triage/meeting/draft.ts";
import { type TriageReport, triageFrom } from "../triage/prepare.ts";
import { type FilePage, indexCitedFiles } from "./data/cited-files.ts";
import { type Conformance, gatherConformance } from "./data/conformance.ts";
import { type LinkPreview, linkPreviews } from "./data/entries.ts";
import { type Frame, frameOf } from "./data/frame.ts";
import { type Listing, listingOf } from "./data/listing.ts";
import { type Decided, decidedByRecord, meetingFindings } from "./data/meeting.ts";
import { tonesOf } from "./data/tones.ts";
import { readSources, type SiteOptions, type Sources } from "./sources.ts";
import type { TableData } from "./table/list.ts";
import type { Tones } from "./text/html.ts";
import { type Linkify, linkifier } from "./text/linkify.ts";

export type { SiteOptions };

/** Each is worked out when it is first read, so `dev` pays only for the page that it shows. Spreading loses them. */
interface Derived {
  frame: Frame;
  tones: Tones;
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

export const DERIVED: { [Name in keyof Derived]: (site: Site) => Derived[Name] } = {
  frame: frameOf,
  tones: ({ catalogue }) => tonesOf(catalogue.config),
  table: ({ catalogue, history, today, tones }) => ({
    ...withRanking(catalogue, tabulate(catalogue, today), history, today),
    tones,
  }),
  listing: ({ table, at }) => listingOf(table, { of: "findings" }, at),
  conformance: ({ catalogue, proof }) => gatherConformance(catalogue, proof),
  proof: ({ catalogue, results }) => results && judgeFindings(catalogue, results),
  linkify: ({ catalogue, at }) => linkifier(catalogue, at),
  recordAt: ({ catalogue }) => new Map(catalogue.records.map((record) => [record.source.path, record])),
  citedFiles: ({ catalogue, table, at, citationUrls }) => indexCitedFiles(catalogue, table, at, citationUrls),
  triage: ({ catalogue, proof, citedLines: { drifts }, history, today }) =>
    triageFrom(catalogue, { proof, drifts, history, today, period: recentPeriod(today) }),
  editsOf: ({ history }) => editsByRecord(history),
  decidedOn: ({ catalogue }) => decidedByRecord(catalogue),
  forMeeting: ({ catalogue, citedLines }) => meetingFindings(catalogue, citedLines.drifts),
  previewOf: ({ catalogue }) => linkPreviews(catalogue),
};

export function siteFrom(sources: Sources): Site {
  const site = { ...sources } as Site;
  for (const [name, derive] of Object.entries(DERIVED)) {
    const get = (): unknown => Object.defineProperty(site, name, { value: derive(site) })[name as keyof Derived];
    Object.defineProperty(site, name, { get, configurable: true });
  }
  return site;
}
