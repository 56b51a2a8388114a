/** What the browser fetches when it needs it. These are the site's own, and no contract. */
import type { APIRoute, GetStaticPaths } from "astro";
import { wordsOf } from "../../catalogue/query/table.ts";
import type { Directory } from "../../site/client/directory.ts";
import { currentSite } from "../../site/current.ts";
import type { Site } from "../../site/site.ts";

const FILES: Record<string, (site: Site) => unknown> = {
  table: ({ table }) => table,
  words: ({ catalogue }) => catalogue.findings.map(wordsOf),
  directory: ({ catalogue, table }): Directory => ({
    tones: table.tones,
    entries: catalogue.records.map((record) => ({
      id: record.id,
      title: record.title,
      status: record.status,
      severity: record.type === "finding" ? record.severity : undefined,
      aliases: record.aliases.length > 0 ? record.aliases : undefined,
    })),
  }),
};

export const getStaticPaths: GetStaticPaths = () => Object.keys(FILES).map((name) => ({ params: { name } }));

export const GET: APIRoute = ({ params }) => Response.json(FILES[params.name ?? ""]?.(currentSite()));
