/** Runs Astro for `build`, `dev` and `preview`. */
import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { AstroInlineConfig, AstroIntegration } from "astro";
import { UsageError } from "../../../text/errors.ts";
import type { Site } from "../../site.ts";
import { integration, type Mount } from "../integration.ts";
import { builtBase, publish, restoreSite } from "./output.ts";
import { makeScratch } from "./scratch.ts";

export interface Listen {
  host: string;
  port: number;
}

/** We have no content collections, and syncing them starts a whole Vite server. Astro's types leave this option out. */
const WITHOUT_CONTENT_SYNC: object = { sync: false };

async function loadAstro(): Promise<typeof import("astro")> {
  process.env.ASTRO_TELEMETRY_DISABLED = "1";
  process.env.ASTRO_DISABLE_UPDATE_CHECK = "true";
  return import("astro");
}

function settings(root: string, more: AstroInlineConfig): AstroInlineConfig {
  return { root, configFile: false, logLevel: "error", ...more };
}

type Gathered = Omit<Mount, "root" | "prefix"> & { ready: Site };

/** An Astro project that holds nothing but the catalogue. */
function projectFor(root: string, options: Gathered): AstroInlineConfig {
  return settings(root, {
    base: decodeURI(options.ready.at.base),
    site: options.ready.origin,
    devToolbar: { enabled: false },
    markdown: { syntaxHighlight: false },
    build: { concurrency: 4 },
    // Otherwise Vite looks above the scratch folder, and finds the PostCSS settings of the user's repository.
    vite: { css: { postcss: {} } },
    integrations: [integration(() => ({ ...options, root, prefix: "" }))],
  });
}

/** Astro would put the code that renders the pages in the working folder, unless the output lies there too. */
function renderIn(folder: string): AstroIntegration {
  return {
    name: "findings:scratch",
    hooks: {
      "astro:build:setup": ({ updateConfig }) =>
        updateConfig({ environments: { prerender: { build: { outDir: folder } } } }),
    },
  };
}

/** `out` comes from `claimOutput`. */
export async function buildSite(options: Gathered, out: string): Promise<void> {
  mkdirSync(dirname(out), { recursive: true });
  const root = makeScratch(dirname(out));
  const staged = join(root, "site");
  const project = projectFor(root, options);
  project.integrations?.push(renderIn(join(root, "prerender")));
  const { build } = await loadAstro();
  try {
    await build({ ...project, outDir: staged, logLevel: "silent" }, WITHOUT_CONTENT_SYNC);
  } catch (error) {
    if (process.versions.pnp)
      throw new UsageError(
        "Astro can't build under Plug'n'Play. Set YARN_NODE_LINKER=node-modules, and install again.",
      );
    // The bundler tells of a full disk only in words, among its own stack frames.
    if (!/no space left|quota exceeded/i.test(String(error))) throw error;
    throw new UsageError(`Nothing was built, because there is no space left in ${dirname(out)}.`);
  }
  publish(staged, out, options.ready.at.base);
}

/** Serves the catalogue as it is edited, and returns the address. */
export async function serveDev(options: Gathered, server: Listen): Promise<string> {
  const { dev } = await loadAstro();
  const { address } = await dev({ ...projectFor(makeScratch(tmpdir()), options), server });
  return addressOf({ ...server, port: address.port }, options.ready.at.base);
}

/** Serves a built site, and returns the address. */
export async function servePreview(folder: string, server: Listen): Promise<string> {
  restoreSite(folder);
  const base = builtBase(folder);
  const { preview } = await loadAstro();
  const { port } = await preview(settings(makeScratch(tmpdir()), { server, base, outDir: resolve(folder) }));
  return addressOf({ ...server, port }, base);
}

function addressOf({ host, port }: Listen, base: string): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}${base}`;
}
