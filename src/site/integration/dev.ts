/** `dev`: follows edits and commits, and serves the files that a build would have written beside the pages. */
import { randomUUID } from "node:crypto";
import { lookup } from "mrmime";
import type { Connect, ViteDevServer } from "vite";
import { createCache, inMemory } from "../../base/cache/cache.ts";
import { findRepository } from "../../base/git/repository.ts";
import { liveCatalogue } from "../../catalogue/load/live-catalogue.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { findCheckouts } from "../../code/tracing/checkout.ts";
import { gatherSite } from "../site.ts";
import { SEARCH_FOLDER } from "../text/search-parts.ts";
import { bundleAssets } from "./assets.ts";
import { type Content, filesOf } from "./files.ts";
import type { Mount } from "./mount.ts";
import { acceptSaves } from "./save.ts";
import { searchIndexFiles } from "./search-index.ts";
import type { SiteFile } from "./site-file.ts";
import { watchCommits, watchPaths } from "./watch.ts";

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
  const live = liveCatalogue(catalogue.dir, cache);
  const options = { ...mount, dir: catalogue.dir, base: at.base, cache, live, warn: undefined };
  const reloadPages = pageReloader(server);

  const reload = async (): Promise<void> => {
    content.site = await gatherSite(options, { refuseErrors: false });
    // Astro forgets each route's `getStaticPaths` when it hears this.
    for (const { hot, config } of Object.values(server.environments))
      if (config.consumer === "server") hot.send("astro:content-changed", {});
    mount.report?.(content.site.diagnostics);
    try {
      const { inputs } = content.assets;
      content.assets = await bundleAssets(content.site.catalogue, mount);
      if (String(content.assets.inputs) !== String(inputs)) files.renew();
    } finally {
      reloadPages();
    }
  };

  let reloading = Promise.resolve();
  const onChange = (): void => {
    // A file or the whole folder may vanish in the middle of a checkout. The next event mends that.
    reloading = reloading.then(reload).catch((error: Error) => mount.warn?.(error.message));
  };
  const files = watchPaths(() => [catalogue.dir, ...content.assets.inputs], onChange);
  const commits = watchCommits(repositoriesOf(catalogue, mount.repo), onChange);
  server.httpServer?.once("close", () => reloading.then(files.stop).then(commits.stop));
}

function repositoriesOf(catalogue: Catalogue, named?: string[]): string[] {
  const clones = named?.length ? findCheckouts(catalogue, named).map(({ top }) => top) : [];
  return [...new Set([findRepository(catalogue.dir)?.top ?? [], clones].flat())];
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
