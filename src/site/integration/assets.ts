/**
 * The scripts, styles and images that pages load. They are bundled apart from a host's, so that they lie under our
 * prefix, and so that no setting of the host can inline them, move them to another origin or merge them with its own.
 */
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, extname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type InlineConfig, normalizePath, type Plugin, type Rolldown } from "vite";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { UsageError } from "../../text/errors.ts";
import type { SiteFile } from "./files.ts";

const SITE = fileURLToPath(new URL("../", import.meta.url));
const PACKAGE = dirname(createRequire(import.meta.url).resolve("findings-catalogue/package.json"));

/** The files of client/ that a page can load with `<Script>`. */
const SCRIPTS = ["page", "table", "meeting", "not-found"] as const;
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
  logo?: string;
}

export interface Assets {
  paths: AssetPaths;
  files: SiteFile[];
  /** The files that they were made from. */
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

  const inputs = new Set(theme.logo ? [theme.logo] : []);
  const { output } = (await build(viteSettings(theme, inputs)).catch(explain)) as Rolldown.RolldownOutput;
  const pathOf = (name: string): string | undefined =>
    output.find((file) => (file.type === "asset" ? file.names.includes(name) : file.isEntry && file.name === name))
      ?.fileName;
  return {
    paths: {
      scripts: Object.fromEntries(SCRIPTS.map((name) => [name, pathOf(name)])) as AssetPaths["scripts"],
      style: pathOf("style.css") as string,
      logo: theme.logo && pathOf(logoName(theme.logo)),
    },
    files: [
      ...output.map((file): SiteFile => [file.fileName, () => (file.type === "asset" ? file.source : file.code)]),
      ...COPIED.map((name): SiteFile => [name, () => readFileSync(join(SITE, "client", name))]),
    ],
    inputs: [...inputs],
    stamp: stampOf([...inputs]),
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

/** Adds each file that the bundler reads to `inputs`. */
function viteSettings({ root, customCss, logo }: Required<Theme>, inputs: Set<string>): InlineConfig {
  const stylesheet = normalizePath(join(root, "findings-style.css"));
  const importOf = (path: string): string => `@import ${JSON.stringify(normalizePath(path))}`;
  const theme: Plugin = {
    name: "findings:theme",
    enforce: "pre",
    resolveId: (id) => (id === stylesheet ? id : null),
    // A rule outside any layer beats every rule in one, so a team's CSS needs no long selectors.
    load: (id) =>
      id === stylesheet
        ? `${[`${importOf(join(SITE, "styles/index.css"))} layer(findings)`, ...customCss.map(importOf)].join(";\n")};`
        : null,
    buildEnd() {
      for (const id of this.getModuleIds()) if (id.startsWith(normalizePath(PACKAGE))) inputs.add(id);
      if (logo) this.emitFile({ type: "asset", name: logoName(logo), source: readFileSync(logo) });
    },
  };
  const noteImports = {
    postcssPlugin: "findings:note-imports",
    Once(_root: unknown, { result }: { result: { messages: { type: string; file?: string }[] } }) {
      for (const { type, file } of result.messages) if (type === "dependency" && file) inputs.add(file);
    },
  };
  return {
    root: PACKAGE,
    base: "./",
    configFile: false,
    envDir: false,
    publicDir: false,
    logLevel: "silent",
    css: { postcss: { plugins: [noteImports] } },
    plugins: [theme],
    build: {
      write: false,
      assetsInlineLimit: 0,
      modulePreload: false,
      reportCompressedSize: false,
      rolldownOptions: {
        // Paths from `cwd` reach the hashes in file names, which must not depend on where the site is built.
        cwd: PACKAGE,
        input: { style: stylesheet, ...Object.fromEntries(SCRIPTS.map((name) => [name, join(SITE, "client", name)])) },
      },
    },
  };
}

function logoName(file: string): string {
  return `logo${extname(file).toLowerCase()}`;
}

/** A fault in a team's CSS comes wrapped in the bundler's stack frames. */
function explain(error: { errors?: { plugin?: string; message: string }[] }): never {
  const fault = error.errors?.find(({ plugin }) => plugin?.startsWith("vite:css"));
  throw fault ? new UsageError(`The custom CSS can't be read. ${fault.message.split("\n")[0]}`) : error;
}
