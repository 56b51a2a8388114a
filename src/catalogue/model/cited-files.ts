/** The defect sites of all findings, by the file that they lie in. */
import type { Config } from "../../../schema/config.ts";
import type { Citation } from "./cite.ts";
import { type DefectSite, defectSites } from "./evidence.ts";
import { addTo, groupBy } from "./group.ts";
import type { Catalogue, Evidence, Finding } from "./model.ts";
import {
  componentOf,
  defaultRepository,
  isShortName,
  repositoryOf,
  toCitedPath,
  toRepositoryPath,
} from "./repositories.ts";
import { runtimeNames, runtimesOfCitation } from "./runtimes.ts";

export interface FileSite extends DefectSite {
  finding: Finding;
  /** It gives only the file's name, so it may mean another file of that name. */
  byName?: boolean;
}

export interface CitedFile {
  /** Its cited path, after its repository's name if that is not the default one. */
  key: string;
  component?: string;
  /** The runtimes whose `paths` hold it. */
  runtimes: string[];
  findings: Set<Finding>;
  /** By line. */
  sites: FileSite[];
}

/** Undefined for what is no known file: a folder, a dependency or a short name. */
export function fileKey(config: Config, item: Evidence, { path, external }: Citation): string | undefined {
  const repository = repositoryOf(config, item);
  if (!repository || external || path.endsWith("/") || isShortName(repository, path)) return undefined;
  const cited = toCitedPath(repository, toRepositoryPath(repository, path));
  return repository === defaultRepository(config) ? cited : `${item.repo ?? item.kind}:${cited}`;
}

export function citedFiles(catalogue: Catalogue): Map<string, CitedFile> {
  const { config, runtimes, findings } = catalogue;
  const sites = findings.flatMap((finding) => defectSites(finding).map((site): FileSite => ({ ...site, finding })));
  const files = new Map<string, CitedFile>();
  for (const [key, own] of groupBy(sites, ({ item, citation }) => fileKey(config, item, citation))) {
    const [first] = own;
    const repository = first && repositoryOf(config, first.item);
    if (!key || !repository) continue;
    files.set(key, {
      key,
      component: componentOf(repository, first.citation.path),
      runtimes: runtimesOfCitation(config, runtimes, first.item, first.citation).map(({ name }) => name),
      findings: new Set(),
      sites: own,
    });
  }

  const inFolders = [...files.values()].filter(({ key }) => key.includes("/"));
  const byName = groupBy(inFolders, ({ key }) => key.slice(key.lastIndexOf("/") + 1));
  for (const site of sites)
    for (const file of filesMeant(catalogue, site, byName.get(site.citation.path)))
      file.sites.push({ ...site, byName: true });

  for (const file of files.values()) {
    file.sites.sort((a, b) => (a.citation.start ?? 0) - (b.citation.start ?? 0));
    file.findings = new Set(file.sites.map(({ finding }) => finding));
  }
  return files;
}

/** Of the files that have the name which a site cites, those that it may mean. */
function filesMeant(
  { config, runtimes }: Catalogue,
  { finding, item, citation }: FileSite,
  named: CitedFile[] = [],
): CitedFile[] {
  const repository = repositoryOf(config, item);
  if (!repository || named.length === 0) return [];
  const affected = runtimeNames(finding, runtimes);
  const candidates = named.filter(({ sites: [first] }) => first && repositoryOf(config, first.item) === repository);
  const onItsRuntimes = candidates.filter((file) => file.runtimes.some((name) => affected.includes(name)));
  const likely = onItsRuntimes.length > 0 ? onItsRuntimes : candidates;
  // Without a root, the name may just as well be that of a file at the top.
  return isShortName(repository, citation.path) || likely.length === 1 ? likely : [];
}

/** For each finding, the keys of the files that hold its defect sites. */
export function filesByFinding(files: Map<string, CitedFile>): Map<Finding, string[]> {
  const keys = new Map<Finding, string[]>();
  for (const { key, findings } of files.values()) for (const finding of findings) addTo(keys, finding, key);
  return keys;
}
