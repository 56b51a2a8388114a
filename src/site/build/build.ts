/** `findings build`. It does nothing, and loads no more code, if the output already is the site of these sources. */
import { digest } from "../../base/cache/cache.ts";
import { bundleAssets } from "../integration/assets.ts";
import type { Sources } from "../sources.ts";
import { fingerprinter, fingerprintSources } from "./fingerprint.ts";
import { readLastBuild, saveLastBuild } from "./last-build.ts";
import type { SecondThread } from "./second-thread.ts";
import { isIntact } from "./tree.ts";

/** `out` comes from `claimOutput`. */
export async function buildSite(sources: Sources, out: string, thread?: SecondThread): Promise<void> {
  const { cache, dir } = sources.catalogue;
  const assets = await bundleAssets(sources.catalogue, { root: dir });
  const fingerprint = fingerprinter(sources);
  const sourcesKey = fingerprintSources(sources, fingerprint);
  const key = sourcesKey && digest(sourcesKey + assets.files.map(([path, read]) => path + digest(read())).join());
  const last = readLastBuild(cache, out);
  if (key && last.key === key && isIntact(out, last.published)) return;

  const { writeSite } = await import("./write-site.ts");
  const trees = await writeSite({ sources, sourcesKey, fingerprint, assets, out, last, thread });
  saveLastBuild(cache, out, { key, ...trees });
}
