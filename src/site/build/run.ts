/** Runs Astro for `dev` and `preview`. */
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import type { AstroInlineConfig } from "astro";
import { integration } from "../integration/integration.ts";
import type { Mount } from "../integration/mount.ts";
import type { Site } from "../site.ts";
import { builtBase, restoreSite } from "./output.ts";
import { makeProject } from "./scratch.ts";

export interface Listen {
  host: string;
  port: number;
}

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
    // Otherwise Vite looks above the scratch folder, and finds the PostCSS settings of the user's repository.
    vite: { css: { postcss: {} } },
    integrations: [integration(() => ({ ...options, root, prefix: "" }))],
  });
}

/** Serves the catalogue as it is edited, and returns the address. */
export async function serveDev(options: Gathered, server: Listen): Promise<string> {
  const { dev } = await loadAstro();
  const { address } = await dev({ ...projectFor(makeProject(tmpdir()), options), server });
  return addressOf({ ...server, port: address.port }, options.ready.at.base);
}

/** Serves a built site, and returns the address. */
export async function servePreview(folder: string, server: Listen): Promise<string> {
  restoreSite(folder);
  const base = builtBase(folder);
  const { preview } = await loadAstro();
  const { port } = await preview(settings(makeProject(tmpdir()), { server, base, outDir: resolve(folder) }));
  return addressOf({ ...server, port }, base);
}

function addressOf({ host, port }: Listen, base: string): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}${base}`;
}
