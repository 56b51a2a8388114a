/** The cited files that have a page, and what that page lists. */
import { type CitedFile, citedFiles, type FileSite, fileKey } from "../../catalogue/model/cited-files.ts";
import { defectSites } from "../../catalogue/model/evidence.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { slug } from "../addresses.ts";
import type { Sources } from "../sources.ts";
import { type ListRow, type RowSites, scopedTable, type TableData } from "../table/list.ts";
import { urlOnHost } from "./citation-links.ts";

export interface FilePage extends Omit<CitedFile, "sites"> {
  /** A row for each finding that cites it, with its status on the file's runtime. */
  table: TableData;
}

/** The address of each, by its key. A record's page asks this, which is far less work than `indexCitedFiles`. */
export function listFilePages({ catalogue: { config, findings }, at }: Sources): Map<string, string> {
  const keys = new Set(findings.flatMap(defectSites).map(({ item, citation }) => fileKey(config, item, citation)));
  const fitsFileSystem = (key?: string): key is string => key !== undefined && slug(key).length <= 240;
  return new Map([...keys].filter(fitsFileSystem).map((key) => [key, at.file(key)]));
}

export function indexCitedFiles(
  site: Sources & { table: TableData; filePages: Map<string, string> },
): Map<string, FilePage> {
  const { catalogue, table, filePages } = site;
  const position = new Map(table.rows.map(({ id }, index) => [id, index]));
  const options = withoutFreeValues(table.options);
  const pageOf = ({ sites: cited, ...file }: CitedFile): FilePage => {
    const byFinding = [...groupBy(cited, ({ finding }) => finding.id)];
    const positions = byFinding.map(([id]) => position.get(id) ?? 0).sort((a, b) => a - b);
    const rows = positions.map((index) => table.rows[index] as ListRow);
    const sites = new Map(byFinding.map(([id, own]) => [id, rowSites(site, own)]));
    return { ...file, table: scopedTable({ ...table, options, rows }, { of: "file", runtimes: file.runtimes }, sites) };
  };
  const files = [...citedFiles(catalogue).values()].filter(({ key }) => filePages.has(key));
  return new Map(files.map((file) => [file.key, pageOf(file)]));
}

/** Only the browser's menus list every owner, tag and so on. With them, a new one would change each file's page key. */
function withoutFreeValues(options: TableData["options"]): TableData["options"] {
  const labelled = Object.entries(options).map(([facet, own]) => [
    facet,
    own?.filter(({ value, label }) => value !== label),
  ]);
  const { runtime, severity, status } = options;
  return { ...Object.fromEntries(labelled), runtime, severity, status };
}

/** Each range links to the code host, or where that lacks the file, to the evidence that cites it. */
function rowSites({ catalogue, citationUrls, at }: Sources, sites: FileSite[]): RowSites {
  const lines = new Map<string, RowSites["lines"][number]>();
  for (const { finding, item, citation, isPartial } of sites) {
    const label = citation.start === undefined ? "whole file" : [...new Set([citation.start, citation.end])].join("–");
    if (lines.has(label)) continue;
    const url = isPartial
      ? citationUrls.get(citation)
      : urlOnHost(catalogue.config, citationUrls, { record: finding, item, citation });
    lines.set(label, { label, href: url ?? `${at.record(finding.id)}#${item.anchor}` });
  }
  return {
    lines: [...lines.values()],
    anchor: sites[0]?.item.anchor ?? "",
    isPartial: sites.every(({ isPartial }) => isPartial),
  };
}
