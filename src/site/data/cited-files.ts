/** The defect sites of all findings, by the file that they lie in. */
import type { Config } from "../../../schema/config.ts";
import type { Citation } from "../../catalogue/model/cite.ts";
import { defectSites } from "../../catalogue/model/evidence.ts";
import type { Catalogue, Evidence, Finding } from "../../catalogue/model/model.ts";
import {
  componentOf,
  defaultRepository,
  isShortName,
  repositoryOf,
  toCitedPath,
  toRepositoryPath,
} from "../../catalogue/model/repositories.ts";
import { slug } from "../addresses.ts";

export interface CitedFile {
  /** Its cited path, after its repository's name if that is not the default one. */
  key: string;
  component?: string;
  findings: Set<Finding>;
  /** By line. */
  sites: { finding: Finding; item: Evidence; citation: Citation }[];
}

/** Undefined for what has no page: a folder, a dependency, a short name, or a path too long for a file system. */
export function citedFileKey(config: Config, item: Evidence, { path, external }: Citation): string | undefined {
  const repository = repositoryOf(config, item);
  if (!repository || external || path.endsWith("/") || isShortName(repository, path) || slug(path).length > 240)
    return undefined;
  const cited = toCitedPath(repository, toRepositoryPath(repository, path));
  return repository === defaultRepository(config) ? cited : `${item.repo ?? item.kind}:${cited}`;
}

export function indexCitedFiles({ config, findings }: Catalogue): Map<string, CitedFile> {
  const files = new Map<string, CitedFile>();
  for (const finding of findings) {
    for (const { item, citation } of defectSites(finding)) {
      const [key, repository] = [citedFileKey(config, item, citation), repositoryOf(config, item)];
      if (!key || !repository) continue;
      const file = files.get(key) ?? {
        key,
        component: componentOf(repository, citation.path),
        findings: new Set(),
        sites: [],
      };
      files.set(key, file);
      file.findings.add(finding);
      file.sites.push({ finding, item, citation });
    }
  }
  for (const { sites } of files.values()) sites.sort((a, b) => (a.citation.start ?? 0) - (b.citation.start ?? 0));
  return files;
}

export interface FileCount {
  key: string;
  count: number;
}

/** The files that these findings cite, the most cited first. */
export function mostCited(files: Iterable<CitedFile>, findings: ReadonlySet<Finding>): FileCount[] {
  return [...files]
    .map((file) => ({ key: file.key, count: [...file.findings].filter((finding) => findings.has(finding)).length }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || a.key.localeCompare(b.key, "en"));
}
