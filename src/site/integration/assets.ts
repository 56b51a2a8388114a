/**
 * The scripts, styles and images that pages load. They are bundled apart from a host's, so that they lie under our
 * prefix, and so that no setting of the host can inline them, move them to another origin or merge them with its own.
 * Our own were bundled when the package was made, so only a team's CSS needs the bundler.
 */
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { extname, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { UsageError } from "../../base/text/errors.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { listPublicFiles } from "../../catalogue/model/public-folder.ts";
import { checkPublishable, MEDIA, MISSING } from "../../catalogue/model/publishable.ts";
import { hashedAsset, type SiteFile } from "./site-file.ts";

const MANIFEST = pathToFileURL(createRequire(import.meta.url).resolve("findings-catalogue/package.json"));
/** What scripts/prebuild.js has made. */
export const PREBUILT = new URL("dist/prebuilt/", MANIFEST);
/** The files that every site has as they are. */
const FIXED = new URL("public/", MANIFEST);

/** The files of client/ that a page can load with `<Script>`. */
export const SCRIPTS = ["page", "table", "meeting", "not-found", "diagrams", "filing"] as const;

export interface Theme {
  /** The folder that `customCss` is resolved from. */
  root: string;
  customCss?: string[];
  logo?: string;
}

/** Under the site's base. */
export interface AssetPaths {
  scripts: Record<(typeof SCRIPTS)[number], string>;
  style: string;
  teamStyle?: string;
  logo?: string;
}

export interface Assets {
  paths: AssetPaths;
  files: SiteFile[];
  /** The team's files that they were made from. */
  inputs: string[];
}

/** `own` is what a host's Astro settings add to the theme of catalogue.yaml. */
export async function bundleAssets(catalogue: Catalogue, own: Theme): Promise<Assets> {
  const { dir, config } = catalogue;
  const inputs = new Set<string>();
  const read = (place: string, file: string): Buffer => {
    inputs.add(file);
    return readFileSync(requireThemeFile(place, file, [dir, own.root]));
  };

  const logoFile = own.logo ?? (config.logo && resolve(dir, config.logo));
  const logo = logoFile ? hashedAsset(`logo${extname(logoFile)}`, read("`logo`", logoFile)) : undefined;
  const stylesheets = config.customCss.map((path) => resolve(dir, path));
  for (const file of stylesheets) requireThemeFile("`customCss` in catalogue.yaml", file, [dir]);
  stylesheets.push(...(own.customCss ?? []));
  const team =
    stylesheets.length > 0 ? await (await import("./team-style.ts")).bundleTeamStyle(stylesheets, own.root, read) : [];

  const client = JSON.parse(readFileSync(new URL("client.json", PREBUILT), "utf8"));
  const copy = (path: string, from: URL | string): SiteFile => [path, () => readFileSync(from)];
  return {
    paths: { scripts: client.scripts, style: client.style, teamStyle: team[0]?.[0], logo: logo?.[0] },
    files: [
      ...client.files.map((path: string) => copy(path, new URL(path, PREBUILT))),
      ...readdirSync(FIXED).map((name) => copy(name, new URL(name, FIXED))),
      ...[...listPublicFiles(catalogue)].flatMap(([path, { file }]) => (file ? [copy(path, file)] : [])),
      ...(catalogue.files.some(({ text }) => /(?:```|~~~) *mermaid/i.test(text)) ? mermaidFiles() : []),
      ...team,
      ...(logo ? [logo] : []),
    ],
    inputs: [...inputs].sort(),
  };
}

/** Mermaid, and the frame that client/diagrams.ts runs it in. It may style what it measures there, and fetch nothing. */
function mermaidFiles(): SiteFile[] {
  const policy = "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'";
  const frame = `<!doctype html><html lang="en"><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}"><meta name="robots" content="noindex"><title>Diagrams</title><body data-pagefind-ignore="all"><script src="mermaid.js"></script></html>`;
  return [
    ["assets/mermaid/frame.html", () => frame],
    ["assets/mermaid/mermaid.js", () => readFileSync(createRequire(MANIFEST).resolve("@mermaid-js/tiny"))],
  ];
}

/** The real path of an image, a font or a stylesheet that lies with one of `folders`, or in an installed package. */
function requireThemeFile(place: string, path: string, folders: string[]): string {
  const checks = folders.map((folder) => checkPublishable(folder, path));
  const refusal = checks.some(({ file }) => file) ? undefined : checks[0]?.refusal;
  const named = `${place} names ${relative(".", path)}`;
  if (refusal === MISSING) throw new UsageError(`${named}, and there is no such file.`);
  const file = realpathSync.native(path);
  if (refusal && !file.split(sep).includes("node_modules"))
    throw new UsageError(`${named}, which ${refusal}. Copy it into the catalogue's folder.`);
  if (!MEDIA.test(extname(file)))
    throw new UsageError(`${named}, which is no image, font or stylesheet, and may be private.`);
  return file;
}
