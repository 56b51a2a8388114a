/** The defect sites of all findings, by the file that they lie in. */
import { posix } from "node:path";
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
  // Many sites give one path, and what follows from it is worked out once.
  const byPath = new Map<string, FileSite[]>();
  for (const finding of findings)
    for (const { item, citation } of defectSites(finding))
      addTo(byPath, `${item.repo ?? ""}:${citation.path}`, { item, citation, finding });

  const files = new Map<string, CitedFile>();
  for (const own of byPath.values()) {
    const { item, citation } = own[0] as FileSite;
    const [key, repository] = [fileKey(config, item, citation), repositoryOf(config, item)];
    if (!key || !repository) continue;
    files.set(key, {
      key,
      component: componentOf(repository, citation.path),
      runtimes: runtimesOfCitation(config, runtimes, item, citation).map(({ name }) => name),
      findings: new Set(),
      sites: [...(files.get(key)?.sites ?? []), ...own],
    });
  }

  const byName = groupBy(files.values(), ({ key }) => posix.basename(key));
  for (const own of byPath.values()) {
    const { path } = (own[0] as FileSite).citation;
    const longer = byName.get(posix.basename(path))?.filter(({ key }) => key.endsWith(`/${path}`)) ?? [];
    for (const site of longer.length > 0 ? own : [])
      for (const file of filesMeant(catalogue, site, longer)) file.sites.push({ ...site, isPartial: true });
  }

  for (const file of files.values()) {
    file.sites.sort((a, b) => (a.citation.start ?? 0) - (b.citation.start ?? 0));
    for (const { finding } of file.sites) file.findings.add(finding);
  }
  return files;
}

/** Of the cited files whose path ends in a site's, those that it may have shortened. */
function filesMeant({ config, runtimes }: Catalogue, site: FileSite, longer: CitedFile[]): CitedFile[] {
  const { finding, item, citation } = site;
  const repository = repositoryOf(config, item);
  if (!repository || !mayBePartial(repository, item, citation)) return [];
  const candidates = longer.filter(({ sites: [first] }) => first && repositoryOf(config, first.item) === repository);
  const affected = runtimeNames(finding, runtimes);
  const onItsRuntimes = candidates.filter((file) => file.runtimes.some((name) => affected.includes(name)));
  const likely = onItsRuntimes.length > 0 ? onItsRuntimes : candidates;
  // Any but a short name may also be whole, and so is not spread over several files.
  return isShortName(repository, citation.path) || likely.length === 1 ? likely : [];
}

/** A path is whole if it starts with `./` or at the top. Without a root, `src/index.ts` is too likely to be. */
export function mayBePartial({ root, topLevel }: Repository, { text }: Evidence, { path }: Citation): boolean {
  if (!root && path.includes("/")) return false;
  return !text.includes(`./${path}`) && !topLevel.some((prefix) => path.startsWith(prefix));
}

/** For each finding, the keys of the files that hold its defect sites. */
export function filesByFinding(files: Map<string, Pick<CitedFile, "key" | "findings">>): Map<Finding, string[]> {
  const keys = new Map<Finding, string[]>();
  for (const { key, findings } of files.values()) for (const finding of findings) addTo(keys, finding, key);
  return keys;
}
