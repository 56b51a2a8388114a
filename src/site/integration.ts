/** The Astro integration, which both the bin and astro.config.mjs use. */
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { AstroIntegration } from "astro";
import { copyAttachments, writeBadges, writeRedirects, writeSearchIndex } from "./build/extra-files.ts";
import { serveLive } from "./build/live.ts";
import { loadNatively } from "./build/load-natively.ts";
import { currentSite, setCurrentSite } from "./current.ts";
import { type SearchFiles, searchIndexFiles, stopIndexer } from "./search-index.ts";
import { gatherSite, type Site, type SiteOptions } from "./site.ts";

const SOURCE = new URL("../", import.meta.url);
const PACKAGE = dirname(createRequire(import.meta.url).resolve("findings-catalogue/package.json"));

export interface IntegrationOptions extends SiteOptions {
  /** The site, if the caller has gathered it already. */
  ready?: Site;
  /** In `dev`, hears of each change to the catalogue. */
  onReload?(site: Site): void;
}

export function findings(options: IntegrationOptions): AstroIntegration {
  let searchIndex: Promise<SearchFiles> | undefined;
  return {
    name: "findings",
    hooks: {
      async "astro:config:setup"({ command, config, updateConfig }) {
        const site = options.ready ?? (await gatherSite(options, { refuseErrors: command === "build" }));
        setCurrentSite(site);
        if (command === "build") {
          // Pagefind is a process of its own, so it can work while Astro bundles and renders.
          searchIndex = searchIndexFiles(site).finally(stopIndexer);
          // A failure is met at the end, where the index is awaited.
          searchIndex.catch(() => {});
        }
        updateConfig({
          publicDir: pathToFileURL(join(PACKAGE, "public/")),
          base: decodeURI(site.at.base),
          site: site.origin,
          compressHTML: true,
          devToolbar: { enabled: false },
          markdown: { syntaxHighlight: false },
          // The Content-Security-Policy allows no inline script or style.
          build: { inlineStylesheets: "never", assets: "assets", concurrency: 4 },
          vite: {
            // Paths from `cwd` reach the hashes in file names, which must not depend on where the site is built.
            build: { assetsInlineLimit: 0, rolldownOptions: { cwd: PACKAGE } },
            css: { postcss: {} },
            server: { fs: { allow: [config.root, new URL("../", SOURCE)].map((folder) => fileURLToPath(folder)) } },
            plugins: [loadNatively(SOURCE)],
          },
        });
      },
      "astro:server:setup": ({ server }) => serveLive(server, options),
      async "astro:build:done"({ dir }) {
        const [site, out] = [currentSite(), fileURLToPath(dir)];
        copyAttachments(site, out);
        writeRedirects(site, out);
        writeBadges(site, out);
        if (searchIndex) writeSearchIndex(await searchIndex, out);
      },
    },
  };
}
