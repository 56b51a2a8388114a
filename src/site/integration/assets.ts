/**
 * The scripts, styles and images that pages load. They are bundled apart from a host's, so that they lie under our
 * prefix, and so that no setting of the host can inline them, move them to another origin or merge them with its own.
 * Our own were bundled when the package was made, so only a team's CSS needs the bundler.
 */
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { extname, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { digest } from "../../base/cache/cache.ts";
import { UsageError } from "../../base/text/errors.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import type { SiteFile } from "./files.ts";

export const MANIFEST = createRequire(import.meta.url).resolve("findings-catalogue/package.json");
/** What scripts/prebuild.js has made. */
export const PREBUILT = new URL("dist/prebuilt/", pathToFileURL(MANIFEST));

/** The files of client/ that a page can load with `<Script>`. */
export const SCRIPTS = ["page", "table", "meeting", "not-found"] as const;
/** The files of client/ that are published as they are. */
const COPIED = ["icon.svg", "redirect.js"];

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
  /** Differs whenever bundling again would give another result. */
  stamp: string;
}

/** Gives `previous` back if it is still right. */
export async function bundleAssets(catalogue: Catalogue, own: Theme, previous?: Assets): Promise<Assets> {
  const theme = withCatalogueTheme(catalogue, own);
  const stampOf = (files: string[]): string =>
    JSON.stringify([theme, files.map((file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs)]);
  if (previous && previous.stamp === stampOf(previous.inputs)) return previous;

  const client = JSON.parse(readFileSync(new URL("client.json", PREBUILT), "utf8"));
  const team = theme.customCss.length > 0 ? await (await import("./team-style.ts")).bundleTeamStyle(theme) : undefined;
  const logo = theme.logo ? logoFile(theme.logo) : undefined;
  const inputs = [...(team?.inputs ?? []), ...(logo ? [theme.logo] : [])];
  return {
    paths: { scripts: client.scripts, style: client.style, teamStyle: team?.path, logo: logo?.[0] },
    files: [
      ...client.files.map((path: string): SiteFile => [path, () => readFileSync(new URL(path, PREBUILT))]),
      ...COPIED.map((name): SiteFile => [name, () => readFileSync(new URL(`../client/${name}`, import.meta.url))]),
      ...(team?.files ?? []),
      ...(logo ? [logo] : []),
    ],
    inputs,
    stamp: stampOf(inputs),
  };
}

function withCatalogueTheme({ dir, config }: Catalogue, { root, customCss = [], logo }: Theme): Required<Theme> {
  const existing = (place: string, file: string): string => {
    if (statSync(file, { throwIfNoEntry: false })?.isFile()) return file;
    throw new UsageError(`${place} names ${relative(".", file)}, and there is no such file.`);
  };
  const inCatalogue = (key: string, path: string): string =>
    existing(`\`${key}\` in catalogue.yaml`, resolve(dir, path));
  return {
    root,
    customCss: [
      ...config.customCss.map((path) => inCatalogue("customCss", path)),
      ...customCss.map((path) => (path.startsWith(".") ? existing("`customCss`", resolve(root, path)) : path)),
    ],
    logo: logo ? existing("`logo`", logo) : config.logo ? inCatalogue("logo", config.logo) : "",
  };
}

function logoFile(file: string): SiteFile {
  const bytes = readFileSync(file);
  return [`assets/logo-${digest(bytes).slice(0, 8)}${extname(file).toLowerCase()}`, () => bytes];
}
