/** Which repository a citation lies in, where in it, and its address on the code host. */
import type { Config, Repository } from "../../../schema/config.ts";
import type { EvidenceFields } from "../../../schema/evidence.ts";
import type { Citation } from "./cite.ts";

/** Stands in when catalogue.yaml names none: paths start at the top, and nothing links. */
const UNNAMED: Repository = { branch: "main", topLevel: [], publishSource: false };

export function defaultRepository(config: Config): Repository {
  return Object.values(config.repositories)[0] ?? UNNAMED;
}

/** Undefined for an item about code that the catalogue doesn't know, such as a consumer's. */
export function repositoryOf(config: Config, item: Pick<EvidenceFields, "kind" | "repo">): Repository | undefined {
  const name = item.repo ?? (item.kind === "consumer" ? "consumer" : undefined);
  if (name === undefined) return defaultRepository(config);
  return Object.hasOwn(config.repositories, name) ? config.repositories[name] : undefined;
}

function rootOf(repository: Repository): string {
  const root = repository.root?.replace(/^\.?\/|\/$|^\.$/g, "");
  return root ? `${root}/` : "";
}

/** A cited path, from the top of its repository. */
export function toRepositoryPath(repository: Repository, cited: string): string {
  const root = rootOf(repository);
  return [root, ...repository.topLevel].some((prefix) => cited.startsWith(prefix)) ? cited : root + cited;
}

/** A path from the top of the repository, as a record would cite it. */
export function toCitedPath(repository: Repository, path: string): string {
  const root = rootOf(repository);
  const short = path.startsWith(root) ? path.slice(root.length) : path;
  return toRepositoryPath(repository, short) === path ? short : path;
}

/** The first folder under the root. */
export function componentOf(repository: Repository, cited: string): string | undefined {
  const [root, path] = [rootOf(repository), toRepositoryPath(repository, cited)];
  return path.startsWith(root) ? /^([^/]+)\//.exec(path.slice(root.length))?.[1] : undefined;
}

/** Under a root, a name with no folder is short for a path that the record never gave. */
export function isShortName(repository: Repository, cited: string): boolean {
  return !cited.includes("/") && rootOf(repository) !== "" && !repository.topLevel.includes(cited);
}

function hostOf({ url, host }: Repository): { base: string; isGitHub: boolean } | undefined {
  if (!url) return undefined;
  const isGitHub = host ? host === "github" : /^https?:\/\/[^/]*github/i.test(url);
  return { base: url.replace(/(?:\.git)?\/?$/, isGitHub ? "" : "/-"), isGitHub };
}

export function encodePath(path: string): string {
  return encodeURIComponent(path).replaceAll("%2F", "/");
}

/** Hosts show these rendered, with no lines to link to, unless asked for the plain text. */
const RENDERED_FILE =
  /\.(?:md|markdown|mdown|mkdn?|mdx|rmd|rst|adoc|asciidoc|asc|org|textile|rdoc|pod|creole|(?:media)?wiki|[ct]sv|ipynb|svg|geojson)$/i;

export function citationUrl(
  repository: Repository,
  { path, start, end, external }: Pick<Citation, "path" | "start" | "end" | "external">,
  commit?: string,
): string | undefined {
  const host = hostOf(repository);
  if (!host || external || isShortName(repository, path)) return undefined;
  const last = end === start ? "" : `-${host.isGitHub ? "L" : ""}${end}`;
  const file = encodePath(`${commit ?? repository.branch}/${toRepositoryPath(repository, path)}`);
  const lines = start ? `${RENDERED_FILE.test(path) ? "?plain=1" : ""}#L${start}${last}` : "";
  return `${host.base}/${path.endsWith("/") ? "tree" : "blob"}/${file}${lines}`;
}

/** The address of `!269`, `#12` or a commit hash. */
export function referenceUrl(repository: Repository, reference: string): string | undefined {
  const host = hostOf(repository);
  if (!host) return undefined;
  if (/^!\d+$/.test(reference))
    return `${host.base}/${host.isGitHub ? "pull" : "merge_requests"}/${reference.slice(1)}`;
  if (/^#\d+$/.test(reference)) return `${host.base}/issues/${reference.slice(1)}`;
  return /^[0-9a-f]{7,64}$/.test(reference) ? `${host.base}/commit/${reference}` : undefined;
}
