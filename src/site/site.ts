/** All that the pages show, gathered once before Astro renders any of them. */
import { count } from "../../schema/wording.ts";
import { loadCatalogue, type ParseCache } from "../catalogue/load/load.ts";
import type { Catalogue, CatalogueRecord } from "../catalogue/model/model.ts";
import { tabulate } from "../catalogue/query/table.ts";
import type { DriftCache } from "../drift/queue.ts";
import type { HistoryCache } from "../history/history.ts";
import { readReports } from "../proof/junit.ts";
import { judgeFindings, type Proof } from "../proof/verdicts.ts";
import { checkCatalogue } from "../rules/check.ts";
import { type Diagnostic, isError } from "../text/diagnostic.ts";
import { CatalogueError } from "../text/errors.ts";
import { type Addresses, addresses, cleanBase } from "./addresses.ts";
import { type Attachment, listAttachments } from "./data/attachments.ts";
import { type CitationUrls, checkCitationUrls } from "./data/citation-links.ts";
import { type FilePage, indexCitedFiles } from "./data/cited-files.ts";
import { type CitedLines, gatherCitedLines } from "./data/cited-lines.ts";
import { type Conformance, gatherConformance } from "./data/conformance.ts";
import { type SourceLinks, sourceLinks } from "./data/source-links.ts";
import { tonesOf } from "./data/tones.ts";
import { gatherTriage, type Triage } from "./data/triage.ts";
import type { TableData } from "./table/list.ts";
import { type Linkify, linkifier } from "./text/linkify.ts";

export interface SiteOptions {
  /** The catalogue's folder. */
  dir: string;
  /** The path that the site is served under. The default is the path of `site`, or `/`. */
  base?: string;
  /** Where the site is published. The default is `site` in catalogue.yaml. */
  site?: string;
  /** False if the addresses of pages end without a slash. */
  trailingSlash?: boolean;
  /** JUnit reports, whose results the site shows. */
  junit?: string[];
  /** Clones of the cited code, each `DIR` or `NAME=DIR`. The default is the catalogue's own. */
  repo?: string[];
  /** Hears what the user should know, and what doesn't stop the work. */
  warn?(message: string): void;
  cache?: SiteCache;
}

export interface Site {
  catalogue: Catalogue;
  /** Shown on every page in `dev`. */
  diagnostics: Diagnostic[];
  at: Addresses;
  /** `https://host`, where it is known. With an address from `at`, it makes an absolute one. */
  origin?: string;
  table: TableData;
  conformance: Conformance;
  /** Only with `junit`. */
  proof?: Proof;
  linkify: Linkify;
  recordAt: Map<string, CatalogueRecord>;
  citedFiles: Map<string, FilePage>;
  citedLines: CitedLines;
  citationUrls: CitationUrls;
  attachments: Map<string, Attachment>;
  source: SourceLinks;
  triage: Triage;
}

/** What `dev` keeps from one edit to the next, so that git is asked only about what changed. */
export interface SiteCache {
  parse: ParseCache;
  history: HistoryCache;
  drift: DriftCache;
}

export function emptyCache(): SiteCache {
  return { parse: {}, history: {}, drift: {} };
}

/** Loads and checks the catalogue, and gathers what the pages show. */
export async function gatherSite(options: SiteOptions, { refuseErrors }: { refuseErrors: boolean }): Promise<Site> {
  const loaded = loadCatalogue(options.dir, options.cache?.parse);
  const diagnostics = checkCatalogue(loaded);
  const errors = diagnostics.filter(isError).length;
  if (refuseErrors && errors > 0)
    throw new CatalogueError(`Nothing was built, because of ${count(errors, "error")}.`, diagnostics);
  return createSite(loaded.catalogue, diagnostics, options);
}

async function createSite(catalogue: Catalogue, diagnostics: Diagnostic[], options: SiteOptions): Promise<Site> {
  const published = options.site ?? catalogue.config.site;
  const url = published === undefined ? undefined : new URL(published);
  const at = addresses(cleanBase(options.base ?? url?.pathname ?? ""), options.trailingSlash);
  const proof = options.junit && judgeFindings(catalogue, readReports(options.junit, options.warn));
  const citedLines = await gatherCitedLines(catalogue, options.repo, options.warn, options.cache?.drift);
  const table = { ...tabulate(catalogue), tones: tonesOf(catalogue.config) };
  return {
    catalogue,
    diagnostics,
    at,
    origin: url?.origin,
    table,
    conformance: gatherConformance(catalogue, proof),
    proof,
    linkify: linkifier(catalogue, at),
    recordAt: new Map(catalogue.records.map((record) => [record.source.path, record])),
    citedFiles: indexCitedFiles(catalogue, table, at),
    citedLines,
    citationUrls: checkCitationUrls(catalogue, citedLines.drifts, options.repo),
    attachments: listAttachments(catalogue),
    source: sourceLinks(catalogue),
    triage: gatherTriage(catalogue, { proof, drifts: citedLines.drifts, cache: options.cache?.history }, options.warn),
  };
}
