import { once } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { createCache } from "../../base/cache/cache.ts";
import { pageData } from "../integration/channel.ts";
import { siteFrom } from "../site.ts";
import { readSources } from "../sources.ts";
import { fingerprinter, fingerprintSources } from "./fingerprint.ts";
import { readLastBuild } from "./last-build.ts";
import type { ThreadJob, ThreadOptions } from "./second-thread.ts";
import { openStage } from "./stage.ts";

const port = parentPort as MessagePort;
const { cacheFolder, ...options } = workerData as ThreadOptions;
const cache = cacheFolder && createCache(cacheFolder);

// The first thread reports what is wrong with them.
const sources = await readSources({ ...options, cache }, { refuseErrors: true }).catch(() => undefined);
const fingerprint = sources && fingerprinter(sources);
const own = fingerprint && fingerprintSources(sources, fingerprint);

const [job] = (await once(port, "message")) as [ThreadJob];
if (fingerprint && own === job.sources) {
  const stage = openStage(job, readLastBuild(cache, job.out));
  port.postMessage(await stage.putPages(pageData(siteFrom(sources), { assets: job.assets }), fingerprint, "end"));
} else port.postMessage(new Map());
