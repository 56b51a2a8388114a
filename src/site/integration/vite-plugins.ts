import { fileURLToPath, pathToFileURL } from "node:url";
import { normalizePath, type Plugin } from "vite";
import type { SiteOptions } from "../site.ts";
import type { AssetPaths } from "./assets.ts";

const pathOf = (relative: string): string => normalizePath(fileURLToPath(new URL(relative, import.meta.url)));
const ROOT = pathOf("../../../");

/** Whether a file is ours, and one that Node can load without Astro. */
export function isOwnModule(file: string): boolean {
  return file.startsWith(ROOT) && /^(?:schema|src\/(?!site\/routes\/))[^?]*\.[jt]s$/.test(file.slice(ROOT.length));
}

export function vitePlugins(options: SiteOptions, assets: AssetPaths): Plugin[] {
  return [virtualSite(options, assets), ownHeads(), loadNatively()];
}

/** The module that pages read the site from. Its text holds no record, so an edit gives the bundler no work. */
function virtualSite(mount: SiteOptions, assets: AssetPaths): Plugin {
  const { dir, base, site, trailingSlash, hostHome, junit, repo } = mount;
  const options: SiteOptions = { dir, base, site, trailingSlash, hostHome, junit, repo };
  return {
    name: "findings:site",
    resolveId: { filter: { id: /^virtual:findings\/site$/ }, handler: (id) => `\0${id}` },
    load: {
      filter: { id: /^\0virtual:findings\/site$/ },
      handler: () => `
        import { siteReader } from ${JSON.stringify(pathOf("channel"))};
        export const currentSite = await siteReader(${JSON.stringify(options)}, ${JSON.stringify(assets)});`,
    },
  };
}

/**
 * Astro adds a host's styles and scripts to the head of every page but a partial one. They would restyle ours, and
 * the inline ones would break our Content-Security-Policy.
 */
function ownHeads(): Plugin {
  const routes = pathOf("../routes/");
  return {
    name: "findings:own-heads",
    // Sharing this import of every page would change how the host's own styles are split into files.
    resolveId: {
      order: "pre",
      filter: { id: /^astro:scripts\/page-ssr\.js$/ },
      handler: (_id, importer) => (importer?.startsWith(routes) ? "\0findings:nothing" : null),
    },
    load: { filter: { id: /^\0findings:nothing$/ }, handler: () => "" },
    transform: {
      filter: { id: /\.astro$/ },
      handler: (code, id) =>
        id.startsWith(routes) ? { code: `${code}\nexport const partial = true;`, map: null } : null,
    },
  };
}

/**
 * Keeps our modules out of the bundle that renders the pages. That bundle runs in the output folder, from where their
 * dependencies may not be found, and Node has loaded most of them already.
 */
function loadNatively(): Plugin {
  return {
    name: "findings:load-natively",
    enforce: "pre",
    apply: "build",
    applyToEnvironment: ({ config }) => config.consumer === "server",
    async resolveId(specifier, importer) {
      const mayBeOurs = specifier.startsWith(ROOT) || (specifier.startsWith(".") && importer?.startsWith(ROOT));
      const resolved = mayBeOurs ? await this.resolve(specifier, importer) : null;
      return resolved && isOwnModule(resolved.id) ? { id: pathToFileURL(resolved.id).href, external: true } : resolved;
    },
  };
}
