/** The defect sites of all findings, by the file that they lie in. */
import type { Config, Repository } from "../../../schema/config.ts";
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
  /** It gives only the end of the file's path, so it may mean another file. */
  isPartial?: boolean;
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

  const byName = groupBy(files.values(), ({ key }) => nameOf(key));
  for (const site of sites) {
    const meant = filesMeant(catalogue, site, byName.get(nameOf(site.citation.path)));
    for (const file of meant) file.sites.push({ ...site, isPartial: true });
  }

  for (const file of files.values()) {
    file.sites.sort((a, b) => (a.citation.start ?? 0) - (b.citation.start ?? 0));
    file.findings = new Set(file.sites.map(({ finding }) => finding));
  }
  return files;
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Of the cited files of the same name, those whose path a site may have shortened. */
function filesMeant(
  { config, runtimes }: Catalogue,
  { finding, item, citation }: FileSite,
  named: CitedFile[] = [],
): CitedFile[] {
  const repository = repositoryOf(config, item);
  const longer = named.filter(({ key }) => key.endsWith(`/${citation.path}`));
  if (!repository || longer.length === 0 || !mayBePartial(repository, item, citation)) return [];
  const candidates = longer.filter(({ sites: [first] }) => first && repositoryOf(config, first.item) === repository);
  const affected = runtimeNames(finding, runtimes);
  const onItsRuntimes = candidates.filter((file) => file.runtimes.some((name) => affected.includes(name)));
  const likely = onItsRuntimes.length > 0 ? onItsRuntimes : candidates;
  // Any but a short name may also be whole, and so is not spread over several files.
  return isShortName(repository, citation.path) || likely.length === 1 ? likely : [];
}

/** A path is whole if it starts with `./` or at the top. Without a root, `src/index.ts` is too likely to be. */
export function mayBePartial({ root, topLevel }: Repository, { text }: Evidence, { path }: Citation): boolean {
  if (text.includes(`./${path}`) || topLevel.some((prefix) => path.startsWith(prefix))) return false;
  return Boolean(root) || !path.includes("/");
}

/** For each finding, the keys of the files that hold its defect sites. */
export function filesByFinding(files: Map<string, Pick<CitedFile, "key" | "findings">>): Map<Finding, string[]> {
  const keys = new Map<Finding, string[]>();
  for (const { key, findings } of files.values()) for (const finding of findings) addTo(keys, finding, key);
  return keys;
}
