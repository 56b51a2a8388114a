/** The hooks that a host's Astro and the bin both run. They add routes and files, and change no setting. */
import { fileURLToPath } from "node:url";
import type { AstroConfig, AstroIntegration, AstroIntegrationLogger } from "astro";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import { gatherSite, type Site } from "../site.ts";
import { bundleAssets } from "./assets.ts";
import { offerSite } from "./channel.ts";
import { serveLive } from "./dev.ts";
import { type Content, filesOf, writeFiles } from "./files.ts";
import type { Mount } from "./mount.ts";
import { movePagesIntoFolders, type Route, routesFor } from "./routes.ts";
import { startSearchIndex } from "./search-index.ts";
import type { SiteFile } from "./site-file.ts";
import { keepOutOfSitemap } from "./sitemap.ts";
import { vitePlugins } from "./vite-plugins.ts";

const NAME = "findings";

/** `mountIn` is called once Astro knows its settings. */
export function integration(mountIn: (config: AstroConfig, logger: AstroIntegrationLogger) => Mount): AstroIntegration {
  let session: Session | undefined;
  return {
    name: NAME,
    hooks: {
      async "astro:config:setup"({ command, config, injectRoute, logger, updateConfig }) {
        const mount = mountIn(config, logger);
        refuseClashes(config, mount);
        if (command !== "build" && command !== "dev") return;

        // Astro runs this hook again when its settings are edited.
        session?.withdraw();
        session = await startSession(mount, config, command);
        for (const route of session.routes) injectRoute({ ...route, prerender: true });
        updateConfig({
          vite: { plugins: vitePlugins(mount, session.content.assets.paths) },
          integrations: mount.prefix ? [keepOutOfSitemap(mount.prefix)] : [],
        });
      },
      "astro:server:setup"({ server }) {
        if (session) serveLive(server, session.mount, session.content);
      },
      "astro:server:done": () => session?.withdraw(),
      // Before any `build:done`, where a host such as Starlight starts and stops the Pagefind process that we share.
      async "astro:build:generated"({ dir }) {
        if (!session) return;
        const { mount, content, searchIndex } = session;
        const files = [...filesOf(content), ...((await searchIndex) ?? [])];
        writeFiles(files, fileURLToPath(new URL(`.${mount.prefix}/`, dir)));
      },
      "astro:build:done"({ assets }) {
        if (!session) return;
        movePagesIntoFolders(session.routes, assets);
        session.withdraw();
      },
    },
  };
}

/** What one build, or one run of `dev`, holds. */
interface Session {
  mount: Mount;
  routes: Route[];
  content: Content;
  searchIndex?: Promise<SiteFile[]>;
  withdraw(): void;
}

async function startSession(mount: Mount, config: AstroConfig, command: "build" | "dev"): Promise<Session> {
  const site = mount.ready ?? (await gatherAndReport(mount, command));
  const searchIndex = command === "build" ? startSearchIndex(site.catalogue) : undefined;
  const content = { site, assets: await bundleAssets(site.catalogue, mount) };
  return { mount, routes: routesFor(mount.prefix, config), content, searchIndex, withdraw: offerSite(mount, content) };
}

async function gatherAndReport(mount: Mount, command: "build" | "dev"): Promise<Site> {
  try {
    const site = await gatherSite(mount, { refuseErrors: command === "build" });
    mount.report?.(site.diagnostics);
    return site;
  } catch (error) {
    if (error instanceof CatalogueError) mount.report?.(error.diagnostics);
    throw error;
  }
}

function refuseClashes({ integrations }: AstroConfig, { prefix }: Mount): void {
  const names = integrations.map(({ name }) => name);
  if (names.filter((name) => name === NAME).length > 1)
    throw new UsageError("findings() is in `integrations` twice. A site can hold one catalogue.");
  if (!prefix && names.includes("@astrojs/starlight"))
    throw new UsageError(
      'Starlight has its own home page and search, so give the catalogue a prefix: findings({ prefix: "/defects" }).',
    );
}
