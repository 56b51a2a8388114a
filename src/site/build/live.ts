/** `dev`: follows the catalogue's folder, and serves what a build would have written beside the pages. */
import { readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import type { HookParameters } from "astro";
import { lookup } from "mrmime";
import { findRecord } from "../../catalogue/model/model.ts";
import { currentSite, setCurrentSite } from "../current.ts";
import type { IntegrationOptions } from "../integration.ts";
import { type SearchFiles, searchIndexFiles } from "../search-index.ts";
import { emptyCache, gatherSite, type Site } from "../site.ts";
import { BADGE_FILE, statusBadge } from "../status-badge.ts";

type Server = HookParameters<"astro:server:setup">["server"];

/** An editor's save and a checkout are bursts of events. */
const SETTLE_MS = 30;

export function serveLive(server: Server, options: IntegrationOptions): void {
  const { dir } = currentSite().catalogue;
  const { cache = emptyCache() } = options;

  const reload = async (): Promise<void> => {
    const again = { ...options, dir, cache, base: currentSite().at.base, warn: undefined };
    const site = await gatherSite(again, { refuseErrors: false });
    setCurrentSite(site);
    // Astro forgets each route's `getStaticPaths` when it hears this.
    for (const { hot, config } of Object.values(server.environments))
      if (config.consumer === "server") hot.send("astro:content-changed", {});
    server.environments.client.hot.send({ type: "full-reload" });
    options.onReload?.(site);
  };

  let timer: NodeJS.Timeout | undefined;
  let reloading = Promise.resolve();
  server.watcher.add(dir).on("all", (_event, path) => {
    if (!path.startsWith(dir + sep)) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      // A file or the whole folder may vanish in the middle of a checkout. The next event mends that.
      reloading = reloading.then(reload).catch((error: Error) => options.warn?.(error.message));
    }, SETTLE_MS);
  });

  const indexes = new WeakMap<Site, Promise<SearchFiles>>();
  const fileAt = async (site: Site, path: string): Promise<Uint8Array | string | undefined> => {
    const owner = posix.basename(path) === BADGE_FILE && findRecord(site.catalogue, posix.dirname(path));
    if (owner) return statusBadge(site, owner);
    const attachment = [...site.attachments.values()].find(({ address }) => address === path);
    if (!path.startsWith("pagefind/")) return attachment && readFileSync(attachment.file);
    if (!indexes.has(site)) indexes.set(site, searchIndexFiles(site));
    return (await indexes.get(site))?.get(path.slice("pagefind/".length));
  };

  server.middlewares.use((request, response, next) => {
    const site = currentSite();
    const path = (request.originalUrl ?? "").replace(/\?.*/, "").slice(site.at.base.length);
    const record = findRecord(site.catalogue, path.replace(/\/$/, ""));
    if (record && path !== `${record.id}/`)
      return void response.writeHead(302, { location: site.at.record(record.id) }).end();
    fileAt(site, path).then((content) => {
      if (!content) return next();
      response.writeHead(200, { "content-type": lookup(path) ?? "application/octet-stream" }).end(content);
    }, next);
  });
}
