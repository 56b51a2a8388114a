/** Findings that cite the same lines and do not link to each other. */

import type { Config } from "../../schema/config.ts";
import { formatCitation } from "../catalogue/model/cite.ts";
import { defectSites } from "../catalogue/model/evidence.ts";
import { addTo } from "../catalogue/model/group.ts";
import type { Finding } from "../catalogue/model/model.ts";
import { isShortName, repositoryOf, toRepositoryPath } from "../catalogue/model/repositories.ts";

interface CitedRange {
  finding: Finding;
  path: string;
  start: number;
  end: number;
}

/** More would not help a reader, and the bound keeps the work linear when thousands cite one line. */
const MOST_PARTNERS = 3;

/** For each finding that has any, a few of the others by id, with the lines that they share. */
export function findOverlaps(config: Config, findings: readonly Finding[]): Map<Finding, Map<string, string>> {
  const overlaps = new Map<Finding, Map<string, string>>();

  /** Notes an overlap for the first site's finding, and says whether it has room for more. */
  const note = (site: CitedRange, other: CitedRange): boolean => {
    const { finding, path } = site;
    const partners = overlaps.get(finding) ?? new Map<string, string>();
    if (partners.size < MOST_PARTNERS && !partners.has(other.finding.id) && areUnlinked(finding, other.finding)) {
      const shared = { path, start: Math.max(site.start, other.start), end: Math.min(site.end, other.end) };
      overlaps.set(finding, partners.set(other.finding.id, formatCitation(shared)));
    }
    return partners.size < MOST_PARTNERS;
  };

  for (const sites of sitesByFile(config, findings)) {
    const earlier = new Set<CitedRange>();
    for (const [index, site] of sites.entries()) {
      for (const other of earlier) {
        if (other.end < site.start) earlier.delete(other);
        else if (!note(site, other)) break;
      }
      for (let next = index + 1; next < sites.length; next++) {
        const other = sites[next];
        if (!other || other.start > site.end || !note(site, other)) break;
      }
      earlier.add(site);
    }
  }
  return overlaps;
}

function areUnlinked(a: Finding, b: Finding): boolean {
  return a !== b && !a.links.includes(b.id) && !b.links.includes(a.id);
}

/** The defect sites that have lines, file by file, in the order of their first line. */
function sitesByFile(config: Config, findings: readonly Finding[]): CitedRange[][] {
  const repositories = Object.values(config.repositories);
  const files = new Map<string, CitedRange[]>();
  for (const finding of findings) {
    for (const { item, citation } of defectSites(finding)) {
      const { path, start, end = start } = citation;
      const repository = repositoryOf(config, item);
      if (!repository || start === undefined || end === undefined || isShortName(repository, path)) continue;
      const file = `${repositories.indexOf(repository)} ${toRepositoryPath(repository, path)}`;
      addTo(files, file, { finding, path, start, end });
    }
  }
  return [...files.values()].map((sites) => sites.sort((a, b) => a.start - b.start));
}
