/** `dev`: follows edits, and serves the files that a build would have written beside the pages. */
import { randomUUID } from "node:crypto";
import { lookup } from "mrmime";
import type { Connect, ViteDevServer } from "vite";
import { createCache, inMemory } from "../../base/cache/cache.ts";
import { gatherSite } from "../site.ts";
import { SEARCH_FOLDER } from "../text/search-parts.ts";
import { bundleAssets } from "./assets.ts";
import { type Content, filesOf } from "./files.ts";
import type { Mount } from "./integration.ts";
import { acceptSaves } from "./save.ts";
import { searchIndexFiles } from "./search-index.ts";
import type { SiteFile } from "./site-file.ts";
import { watchPaths } from "./watch.ts";

/** An editor's save and a checkout are bursts of events. */
const SETTLE_MS = 30;

export function serveLive(server: ViteDevServer, mount: Mount, content: Content): void {
  followEdits(server, mount, content);
  const { catalogue, at } = content.site;
  content.saveToken = randomUUID();
  server.middlewares.use(
    acceptSaves({ dir: catalogue.dir, base: at.base, repo: mount.repo, token: content.saveToken }),
  );
  server.middlewares.use(serveFiles(content));
}

/** Keeps `content` up to date, and reloads the browser. */
function followEdits(server: ViteDevServer, mount: Mount, content: Content): void {
  const { catalogue, at } = content.site;
  // Writing the cache to disk would delay each edit.
  const cache = inMemory(catalogue.cache) ?? createCache();
  const options = { ...mount, dir: catalogue.dir, base: at.base, cache, warn: undefined };
  const reloadPages = pageReloader(server);
  let timer: NodeJS.Timeout | undefined;
  let reloading = Promise.resolve();
  let stopWatching: (() => void) | undefined;

  const watchAnew = (): void => {
    const stopPrevious = stopWatching;
    stopWatching = watchPaths(catalogue.dir, content.assets.inputs, () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        // A file or the whole folder may vanish in the middle of a checkout. The next event mends that.
        reloading = reloading.then(reload).catch((error: Error) => mount.warn?.(error.message));
      }, SETTLE_MS);
    });
    stopPrevious?.();
  };

  const reload = async (): Promise<void> => {
    // Before reading, so that no change falls between the two.
    watchAnew();
    content.site = await gatherSite(options, { refuseErrors: false });
    // Astro forgets each route's `getStaticPaths` when it hears this.
    for (const { hot, config } of Object.values(server.environments))
      if (config.consumer === "server") hot.send("astro:content-changed", {});
    mount.report?.(content.site.diagnostics);
    try {
      const { inputs } = content.assets;
      content.assets = await bundleAssets(content.site.catalogue, mount);
      if (String(content.assets.inputs) !== String(inputs)) watchAnew();
    } finally {
      reloadPages();
    }
  };

  watchAnew();
  server.httpServer?.once("close", () => {
    clearTimeout(timer);
    reloading.then(() => stopWatching?.());
  });
}

/** A page that is still loading hears no message, so it is sent again when the page connects. */
function pageReloader(server: ViteDevServer): () => void {
  const send = (): void => server.environments.client.hot.send({ type: "full-reload" });
  let isUnheeded = false;
  server.middlewares.use((request, _, next) => {
    if (request.headers.accept?.includes("text/html")) isUnheeded = false;
    next();
  });
  server.ws.on("connection", () => {
    if (isUnheeded) send();
    isUnheeded = false;
  });
  return () => {
    isUnheeded = true;
    send();
  };
}

type Files = Map<string, SiteFile[1]>;

function serveFiles(content: Content): Connect.NextHandleFunction {
  // Each list is made on the first request that needs it, and again after an edit.
  let lists: Content & { files?: Files; search?: Promise<Files> } = {
    ...content,
  };

  const read = async (path: string): Promise<{ name: string; bytes: Uint8Array | string } | undefined> => {
    if (lists.site !== content.site || lists.assets !== content.assets) lists = { ...content };
    if (path.startsWith(SEARCH_FOLDER))
      lists.search ??= searchIndexFiles(content.site.catalogue).then((files) => new Map(files));
    else lists.files ??= new Map(filesOf(content));
    const files = path.startsWith(SEARCH_FOLDER) ? await lists.search : lists.files;
    const name = files?.has(path) ? path : path.replace(/\/?$/, "/index.html");
    const bytes = files?.get(name)?.();
    return bytes === undefined ? undefined : { name, bytes };
  };

  return (request, response, next) => {
    const { base } = content.site.at;
    const path = (request.originalUrl ?? "").replace(/\?.*/, "");
    if (!path.startsWith(base)) return next();
    read(path.slice(base.length)).then((file) => {
      if (!file) return next();
      response.writeHead(200, { "content-type": lookup(file.name) ?? "application/octet-stream" }).end(file.bytes);
    }, next);
  };
}
