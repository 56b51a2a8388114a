/** What the browser fetches when it needs it. These are the site's own, and no contract. */

import { currentSite } from "virtual:findings/site";
import type { APIRoute, GetStaticPaths } from "astro";
import { filesByFinding } from "../../../catalogue/model/cited-files.ts";
import { wordsOf } from "../../../catalogue/query/table.ts";
import type { Directory } from "../../client/directory.ts";
import type { Place } from "../../client/not-found.ts";
import type { FileCounts } from "../../client/search-results.ts";
import type { FilePage } from "../../data/cited-files.ts";
import { decisionTable } from "../../data/decision-log.ts";
import { entryOf } from "../../data/entries.ts";
import { publishedState } from "../../data/meeting.ts";
import type { Site } from "../../site.ts";

const FILES: Record<string, (site: Site) => unknown> = {
  table: ({ table }) => table,
  decisions: decisionTable,
  // These three have an item for each row of those tables, which only a filter by text or by path reads.
  words: ({ catalogue }) => catalogue.findings.map(wordsOf),
  "decision-words": ({ catalogue }) => catalogue.decisions.map(wordsOf),
  files: ({ catalogue, citedFiles }) => {
    const files = filesByFinding(citedFiles);
    return catalogue.findings.map((finding) => files.get(finding) ?? []);
  },
  meeting: ({ catalogue, forMeeting }) => publishedState(catalogue, forMeeting),
  directory: ({ catalogue, table }): Directory => ({
    tones: table.tones,
    entries: catalogue.records.map((record) => entryOf(catalogue, record)),
  }),
  places: ({ catalogue, citedFiles }): Place[] => {
    const files = [...citedFiles.values()];
    const named = (kind: Place["kind"], nameOf: (file: FilePage) => string | undefined): Place[] =>
      [...new Set(files.map(nameOf))].flatMap((name) => (name ? { kind, name } : []));
    return [
      ...catalogue.runtimes.map(({ name, label }): Place => ({ kind: "runtime", name, label })),
      ...named("component", ({ component }) => component),
      ...named("file", ({ key }) => key),
      ...named("folder", ({ key }) => /.+\/.+(?=\/)/.exec(key)?.[0]),
    ];
  },
  "file-counts": ({ citedFiles }): FileCounts =>
    [...citedFiles]
      .map(([path, { table }]): FileCounts[number] => [path, table.rows.length])
      .sort((a, b) => b[1] - a[1]),
};

export const getStaticPaths: GetStaticPaths = () => Object.keys(FILES).map((name) => ({ params: { name } }));

export const GET: APIRoute = ({ params }) => Response.json(FILES[params.name ?? ""]?.(currentSite()));
