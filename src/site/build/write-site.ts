/** Writes what `astro build` would with the integration, but from the routes that were compiled with the package. */
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { subfolder } from "../../base/cache/folder.ts";
import type { Assets } from "../integration/assets.ts";
import { pageData } from "../integration/channel.ts";
import { copiedFiles } from "../integration/files.ts";
import { startSearchIndex } from "../integration/search-index.ts";
import { siteFrom } from "../site.ts";
import type { Sources } from "../sources.ts";
import type { Fingerprint } from "./fingerprint.ts";
import type { LastBuild } from "./last-build.ts";
import { markerFile, publish } from "./output.ts";
import { makeScratch } from "./scratch.ts";
import type { SecondThread } from "./second-thread.ts";
import { openStage, sharedCounters } from "./stage.ts";
import { removePaths, strays } from "./tree.ts";

export interface Build {
  sources: Sources;
  sourcesKey?: string;
  fingerprint: Fingerprint;
  assets: Assets;
  out: string;
  last: LastBuild;
  thread?: SecondThread;
}

export async function writeSite(build: Build): Promise<LastBuild> {
  const { sources, sourcesKey, fingerprint, assets, out, last, thread } = build;
  const site = pageData(siteFrom(sources), { assets: assets.paths });
  mkdirSync(dirname(out), { recursive: true });
  const scratch = makeScratch(dirname(out));
  const staged = join(scratch.root, "site");
  // The site before the last waits in the cache, since a folder beside the output could be published with it.
  const spares = existsSync(out) ? subfolder(sources.catalogue.cache?.folder, "spare-site", out) : undefined;
  try {
    if (spares && tryToMove(join(spares, "site"), staged)) removePaths(staged, [...strays(staged, last.spare)]);

    const job = { staged, out, ignoresCase: existsSync(join(scratch.root, ".GITIGNORE")), taken: sharedCounters() };
    const theirs = sourcesKey ? thread?.run({ ...job, sources: sourcesKey, assets: assets.paths }) : undefined;
    const searchIndex = startSearchIndex(sources.catalogue);
    const stage = openStage(job, last);
    const published = await stage.putPages(site, fingerprint, "start");
    for (const [path, file] of (await theirs) ?? []) published.set(path, file);

    const others = new Map([...copiedFiles({ site, assets }), markerFile(site.at.base), ...(await searchIndex)]);
    // First, since what was a file may now be a folder.
    const unwanted = [...last.spare.keys()].filter((path) => !published.has(path) && !others.has(path));
    removePaths(staged, unwanted);
    for (const [path, read] of others) published.set(path, stage.put(path, read()));

    const previous = publish(staged, out);
    const isKept = spares !== undefined && tryToMove(previous, join(spares, "site"));
    const spare = Array.from(isKept ? last.published : [], ([path, { key: _, ...file }]) => [path, file] as const);
    return { published, spare: new Map(spare) };
  } finally {
    await thread?.stop();
    await scratch.remove();
  }
}

/** It may be on another disk, or another build may have taken it or put its own there. */
function tryToMove(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch {
    return false;
  }
}
