/** What the form for a new finding must know to write a record with no checkout. */

import { findingDefaults, pathForNew } from "../../authoring/filing/new-record.ts";
import { nextId } from "../../authoring/ids/id-scheme.ts";
import { knownAreas } from "../../authoring/ids/next-id.ts";
import type { Site } from "../site.ts";
import type { NewFilePage } from "./source-links.ts";

export interface FilingSettings {
  areas: { prefix: string; name: string; folder: string; nextId: string }[];
  hasUniqueIds: boolean;
  /** The fields that a finding has until the form gives others. */
  defaults: Record<string, unknown>;
  host?: NewFilePage;
}

export function filingSettings({ catalogue, history, source }: Site): FilingSettings {
  const { config, areas, records, decisions } = catalogue;
  const taken = [...records.flatMap(({ id, aliases }) => [id, ...aliases]), ...history.edits.map(({ id }) => id)];
  const forFindings = knownAreas(catalogue).filter(
    (prefix) => areas.has(prefix) || !decisions.some(({ area }) => area === prefix),
  );
  return {
    areas: forFindings.map((prefix) => ({
      prefix,
      name: config.areas[prefix] ?? prefix,
      folder: pathForNew(catalogue, "finding", prefix, "ID").replace(/ID\.md$/, ""),
      nextId: nextId(taken, prefix),
    })),
    hasUniqueIds: config.ids === "unique",
    defaults: findingDefaults(catalogue),
    host: source.newFile,
  };
}
