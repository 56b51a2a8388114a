/** All that the site is made from. Whatever reads a file, git, the clock or the environment for it is called here. */
import { count } from "../../schema/wording.ts";
import type { Cache } from "../base/cache/cache.ts";
import { findRepository } from "../base/git/repository.ts";
import { type Diagnostic, isError } from "../base/text/diagnostic.ts";
import { CatalogueError } from "../base/text/errors.ts";
import { type History, historyWarnings, readHistory } from "../catalogue/history/history.ts";
import { today } from "../catalogue/history/today.ts";
import type { LiveCatalogue } from "../catalogue/load/live-catalogue.ts";
import { loadCatalogue } from "../catalogue/load/load.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { checkCatalogue } from "../catalogue/rules/check.ts";
import { checkoutsAtHand } from "../code/drift/at-hand.ts";
import { readReports } from "../proof/junit.ts";
import type { TestResult } from "../proof/results.ts";
import { type Addresses, addresses, cleanBase } from "./addresses.ts";
import { type Attachment, listAttachments, locateLinks } from "./data/attachments.ts";
import { type CitationUrls, checkCitationUrls } from "./data/citation-links.ts";
import { type CitedLines, gatherCitedLines } from "./data/cited-lines.ts";
import { type SourceLinks, sourceLinks } from "./data/source-links.ts";
import { redactCatalogue, redactHistory } from "./redact.ts";
import type { Highlight } from "./text/highlight.ts";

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
  cache?: Cache;
  /** The catalogue as `dev` keeps it loaded. */
  live?: LiveCatalogue;
  /** The first page of the site that this one is mounted in. */
  hostHome?: string;
}

/** Plain data, but for the functions that `fingerprinter` names. Any other would make every rebuild a whole one. */
export interface Sources {
  catalogue: Catalogue;
  /** Shown on every page in `dev`. */
  diagnostics: Diagnostic[];
  at: Addresses;
  /** `https://host`, where it is known. With an address from `at`, it makes an absolute one. */
  origin?: string;
  hostHome?: string;
  /** Only with `junit`. */
  results?: TestResult[];
  citedLines: CitedLines;
  citationUrls: CitationUrls;
  /** See `locateLinks`. */
  linkedFiles: Map<string, string>;
  attachments: Map<string, Attachment>;
  /** Loaded only if there is code to show. */
  highlight?: Highlight;
  source: SourceLinks;
  history: History;
  today: string;
}

/** Loads and checks the catalogue, and reads what else the pages show. */
export async function readSources(options: SiteOptions, { refuseErrors }: { refuseErrors: boolean }): Promise<Sources> {
  const { warn } = options;
  const loaded = options.live?.read() ?? loadCatalogue(options.dir, options.cache);
  const diagnostics = checkCatalogue(loaded);
  const errors = diagnostics.filter(isError).length;
  if (refuseErrors && errors > 0)
    throw new CatalogueError(`Nothing was built, because of ${count(errors, "error")}.`, diagnostics);

  const catalogue = redactCatalogue(loaded.catalogue);
  const published = options.site ?? catalogue.config.site;
  const url = published === undefined ? undefined : new URL(published);
  const results = options.junit && readReports(options.junit, warn);
  const home = findRepository(catalogue.dir);
  const checkouts = checkoutsAtHand(catalogue, catalogue.records, options.repo, home);
  const citedLines = gatherCitedLines(catalogue, checkouts, warn);
  const history = redactHistory(catalogue, readHistory(loaded.catalogue, undefined, home));
  for (const warning of historyWarnings(history)) warn?.(warning);
  const citationUrls = checkCitationUrls(catalogue, citedLines.drifts, checkouts);
  const unlinked = [...citationUrls.values()].filter((address) => !address).length;
  if (unlinked > citationUrls.size / 2)
    warn?.(
      `The clone lacks the files of ${count(unlinked, "citation")}, which get no link. Check \`repositories\` in catalogue.yaml.`,
    );
  const linkedFiles = locateLinks(catalogue);
  const showsCode =
    Object.values(catalogue.config.repositories).some(({ publishSource }) => publishSource) ||
    catalogue.files.some(({ text }) => /(?:```|~~~) *\w/.test(text));
  return {
    catalogue,
    diagnostics,
    at: addresses(cleanBase(options.base ?? url?.pathname ?? ""), options.trailingSlash),
    origin: url?.origin,
    hostHome: options.hostHome,
    results,
    citedLines,
    citationUrls,
    linkedFiles,
    attachments: listAttachments(catalogue, linkedFiles.values()),
    highlight: showsCode ? (await import("./text/highlight.ts")).highlight : undefined,
    source: sourceLinks(catalogue, home?.prefix),
    history,
    today: today(),
  };
}
