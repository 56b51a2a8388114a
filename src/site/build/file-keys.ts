/**
 * A key for each of the many files that show one record or one cited file: the digest of all that its bytes depend on.
 * Working that out costs far less than making the file. Every other file has no key, and is always made.
 */
import { digest } from "../../base/cache/cache.ts";
import { type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { slug } from "../addresses.ts";
import { judgementOf, testsOf } from "../data/record/tests.ts";
import { timelineOf } from "../data/record/timeline.ts";
import type { PageData } from "../integration/channel.ts";
import { foldersOf } from "../integration/files.ts";

interface Reading {
  /** What any of these files may read of that part of the site. */
  shared?(site: PageData): unknown;
  /** What only a record's own files do. */
  own?(site: PageData, record: CatalogueRecord): unknown;
}

/** A new part of the site doesn't compile until it is listed. A test holds the pages to this list. */
export const READINGS: Record<keyof PageData, Reading | "unread" | `follows from ${keyof PageData}`> = {
  at: { shared: ({ at }) => at },
  origin: { shared: ({ origin }) => origin },
  source: { shared: ({ source }) => source },
  frame: { shared: ({ frame }) => frame },
  assets: { shared: ({ assets }) => assets },
  attachments: { shared: ({ attachments }) => Array.from(attachments, ([path, { address }]) => [path, address]) },
  citedFiles: { shared: ({ citedFiles }) => [...citedFiles.keys()] },
  table: { shared: ({ table: { options, embeds, tones } }) => [options.runtime, options.area, embeds, tones] },
  // Of other findings, a page shows those that it is linked with. A decision's status can depend on any other decision.
  catalogue: {
    shared: ({ catalogue: { config, runtimes, records, decisions } }) => [
      [config, runtimes],
      records.map(({ id, aliases, source }) => [id, aliases, source.path]),
      decisions.map(({ source, relations }) => [source.text, relations]),
    ],
    own: (_, { relations, links, backlinks }) => [relations, links, backlinks],
  },
  citedLines: {
    shared: ({ citedLines }) => citedLines.drifts.length > 0,
    own: ({ citedLines }, { evidence }) =>
      evidence.map((item) =>
        citedLines.snippetsOf.get(item)?.map(({ drift: { record: _, target, ...drift }, ...snippet }) => {
          return [snippet, drift, target?.commit, target?.checkout.shallow];
        }),
      ),
  },
  citationUrls: {
    own: ({ citationUrls }, { evidence }) =>
      evidence.map(({ citations }) => citations.map((each) => citationUrls.has(each) && citationUrls.get(each))),
  },
  history: { own: timelineOf },
  proof: { own: (site, record) => [testsOf(site, record), [...(judgementOf(site, record)?.byRuntime ?? [])]] },
  editsOf: "follows from history",
  decidedOn: "follows from history",
  conformance: "follows from proof",
  linkify: "follows from catalogue",
  previewOf: "follows from catalogue",
  recordAt: "follows from catalogue",
  diagnostics: "unread",
  listing: "unread",
  results: "unread",
  saveToken: "unread",
  today: "unread",
  triage: "unread",
};

/** By path. */
export function fileKeys(site: PageData): Map<string, string> {
  const { catalogue, citedFiles } = site;
  const readings = Object.values(READINGS).filter((reading) => typeof reading === "object");
  const shared = digest(JSON.stringify(readings.map((reading) => reading.shared?.(site))));
  const keyOf = (inputs: unknown): string => digest(shared + JSON.stringify(inputs));
  const texts = new Map(catalogue.records.map((record) => [record, digest(record.source.text)]));
  const textOf = (id: string): string | undefined => texts.get(findRecord(catalogue, id) as CatalogueRecord);

  const keys = new Map<string, string>();
  for (const record of catalogue.records) {
    const { id, links, backlinks } = record;
    const key = keyOf([[id, ...links, ...backlinks].map(textOf), readings.map(({ own }) => own?.(site, record))]);
    for (const name of foldersOf(record)) keys.set(`${name}/index.html`, key).set(`${name}/badge.svg`, key);
  }
  for (const { key, component, runtimes, table } of citedFiles.values())
    keys.set(`files/${slug(key)}/index.html`, keyOf([key, component, runtimes, table]));
  return keys;
}
