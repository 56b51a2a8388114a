/** The cited files that have a page, and what that page lists. */
import type { Config } from "../../../schema/config.ts";
import { type CitedFile, citedFiles, type FileSite, fileKey } from "../../catalogue/model/cited-files.ts";
import { defectSites } from "../../catalogue/model/evidence.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { type Addresses, slug } from "../addresses.ts";
import { type ListRow, type RowSites, scopedTable, type TableData } from "../table/list.ts";
import { type CitationUrls, urlOnHost } from "./citation-links.ts";

export interface FilePage extends Omit<CitedFile, "sites"> {
  /** A row for each finding that cites it, with its status on the file's runtime. */
  table: TableData;
}

const fitsFileSystem = (key: string): boolean => slug(key).length <= 240;

/** Whether any file has a page, without the work of listing them all. */
export function citesAnyFile({ config, findings }: Catalogue): boolean {
  const keysOf = (finding: Finding): string[] =>
    defectSites(finding).flatMap(({ item, citation }) => fileKey(config, item, citation) ?? []);
  return findings.some((finding) => keysOf(finding).some(fitsFileSystem));
}

export function indexCitedFiles(
  catalogue: Catalogue,
  table: TableData,
  at: Addresses,
  checked: CitationUrls,
): Map<string, FilePage> {
  const position = new Map(table.rows.map(({ id }, index) => [id, index]));
  const options = withoutFreeValues(table.options);
  const pageOf = ({ sites: cited, ...file }: CitedFile): FilePage => {
    const byFinding = [...groupBy(cited, ({ finding }) => finding.id)];
    const positions = byFinding.map(([id]) => position.get(id) ?? 0).sort((a, b) => a - b);
    const rows = positions.map((index) => table.rows[index] as ListRow);
    const sites = new Map(byFinding.map(([id, own]) => [id, rowSites(catalogue.config, at, checked, own)]));
    return { ...file, table: scopedTable({ ...table, options, rows }, { of: "file", runtimes: file.runtimes }, sites) };
  };
  const files = [...citedFiles(catalogue).values()].filter(({ key }) => fitsFileSystem(key));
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
function rowSites(config: Config, at: Addresses, checked: CitationUrls, sites: FileSite[]): RowSites {
  const lines = sites.map(({ finding, item, citation, isPartial }) => {
    const url = isPartial ? checked.get(citation) : urlOnHost(config, checked, { record: finding, item, citation });
    const { start, end } = citation;
    return {
      label: start === undefined ? "whole file" : [...new Set([start, end])].join("–"),
      href: url ?? `${at.record(finding.id)}#${item.anchor}`,
    };
  });
  return {
    lines: lines.filter(({ label }, index) => lines.findIndex((line) => line.label === label) === index),
    anchor: sites[0]?.item.anchor ?? "",
    isPartial: sites.every(({ isPartial }) => isPartial),
  };
}
