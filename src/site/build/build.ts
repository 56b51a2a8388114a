/** `findings build`. It does nothing, and loads no more code, if the output already is the site of these sources. */
import { digest } from "../../base/cache/cache.ts";
import { bundleAssets } from "../integration/assets.ts";
import { digestOf, type Sources } from "../sources.ts";
import { isIntact, readLastBuild, saveLastBuild } from "./last-build.ts";

/** `out` comes from `claimOutput`. */
export async function buildSite(sources: Sources, out: string): Promise<void> {
  const { cache, dir } = sources.catalogue;
  const assets = await bundleAssets(sources.catalogue, { root: dir });
  const key = cache ? digestOf(sources) + assets.files.map(([path, read]) => digest(path + digest(read()))).join() : "";
  const last = readLastBuild(cache, out);
  if (last?.key === key && isIntact(out, last.contents)) return;

  const { writeSite } = await import("./write-site.ts");
  saveLastBuild(cache, out, { key, contents: await writeSite(sources, assets, out) });
}
