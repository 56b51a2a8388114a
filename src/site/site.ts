/** All that the pages show: the sources, and what follows from them. Nothing here reads anything else. */

import type { RecordEdit } from "../catalogue/history/changes.ts";
import { editsByRecord } from "../catalogue/history/history.ts";
import type { Queue } from "../catalogue/history/queue.ts";
import { withRanking } from "../catalogue/history/ranked-table.ts";
import type { CatalogueRecord } from "../catalogue/model/model.ts";
import { tabulate } from "../catalogue/query/table.ts";
import { type Judgement, judgeFindings, type Proof } from "../proof/verdicts.ts";
import { type AgendaItem, buildAgenda } from "../triage/agenda.ts";
import { triageQueues } from "../triage/queues.ts";
import { type Week, weeksOf } from "../triage/trend.ts";
import { type FilePage, indexCitedFiles, listFilePages } from "./data/cited-files.ts";
import { type Conformance, gatherConformance } from "./data/conformance.ts";
import { type Frame, frameOf } from "./data/frame.ts";
import { type Listing, listingOf } from "./data/listing.ts";
import { type CompactFinding, type Decided, decidedByRecord, meetingFindings } from "./data/meeting.ts";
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
  judgementOf: Map<string, Judgement>;
  linkify: Linkify;
  recordAt: Map<string, CatalogueRecord>;
  filePages: Map<string, string>;
  citedFiles: Map<string, FilePage>;
  queues: Queue[];
  agenda: AgendaItem[];
  weeks: Week[];
  editsOf: Map<string, RecordEdit[]>;
  decidedOn: Map<string, Decided[]>;
  forMeeting: Map<string, CompactFinding>;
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
  judgementOf: ({ proof }) => new Map(proof?.judgements.map((judgement) => [judgement.finding.id, judgement])),
  linkify: ({ catalogue, at }) => linkifier(catalogue, at),
  recordAt: ({ catalogue }) => new Map(catalogue.records.map((record) => [record.source.path, record])),
  filePages: listFilePages,
  citedFiles: indexCitedFiles,
  queues: ({ catalogue, history, today, proof, citedLines: { drifts } }) =>
    triageQueues(catalogue, history, today, { proof, drifts }),
  agenda: ({ catalogue, queues, history }) => buildAgenda(catalogue, queues, history),
  weeks: ({ history, today }) => weeksOf(history, today),
  editsOf: ({ history }) => editsByRecord(history),
  decidedOn: ({ catalogue }) => decidedByRecord(catalogue),
  forMeeting: ({ catalogue, citedLines }) => meetingFindings(catalogue, citedLines.drifts),
};

export function siteFrom(sources: Sources): Site {
  const site = { ...sources } as Site;
  for (const [name, derive] of Object.entries(DERIVED)) {
    const get = (): unknown => Object.defineProperty(site, name, { value: derive(site) })[name as keyof Derived];
    Object.defineProperty(site, name, { get, configurable: true });
  }
  return site;
}
