/** Runs Astro for `build`, `dev` and `preview`. */
import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { AstroInlineConfig } from "astro";
import { UsageError } from "../../text/errors.ts";
import { findings, type IntegrationOptions } from "../integration.ts";
import type { Site } from "../site.ts";
import { builtBase, publish } from "./output.ts";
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

/** `out` comes from `claimOutput`. */
export async function buildSite(site: Site, out: string): Promise<void> {
  mkdirSync(dirname(out), { recursive: true });
  const root = makeScratch(dirname(out));
  const staged = join(root, "site");
  const { build } = await loadAstro();

  // Astro stages in the working folder and moves files by rename, which would fail across devices.
  const cwd = process.cwd();
  process.chdir(root);
  try {
    const integrations = [findings({ dir: site.catalogue.dir, ready: site })];
    await build(settings(root, { outDir: staged, integrations, logLevel: "silent" }), WITHOUT_CONTENT_SYNC);
  } catch (error) {
    // The bundler tells of a full disk only in words, among its own stack frames.
    if (!/no space left|quota exceeded/i.test(String(error))) throw error;
    throw new UsageError(`Nothing was built, because there is no space left in ${dirname(out)}.`);
  } finally {
    process.chdir(cwd);
  }
  publish(staged, out, join(root, "previous"), site.at.base);
}

/** Serves the catalogue as it is edited, and returns the address. */
export async function serveDev(options: IntegrationOptions & { ready: Site }, server: Listen): Promise<string> {
  const { dev } = await loadAstro();
  const { address } = await dev(settings(makeScratch(tmpdir()), { server, integrations: [findings(options)] }));
  return addressOf({ ...server, port: address.port }, options.ready.at.base);
}

/** Serves a built site, and returns the address. */
export async function servePreview(folder: string, server: Listen): Promise<string> {
  const base = builtBase(folder);
  const { preview } = await loadAstro();
  const { port } = await preview(settings(makeScratch(tmpdir()), { server, base, outDir: resolve(folder) }));
  return addressOf({ ...server, port }, base);
}

function addressOf({ host, port }: Listen, base: string): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}${base}`;
}
