/**
 * Hands the site from the integration to the pages. Vite gives the pages their own copy of each module, so the two
 * share no variable, and a large site is too slow to pass through the bundler as text. A named channel passes the
 * object itself.
 */
import { channel } from "node:diagnostics_channel";
import type { Site, SiteOptions } from "../site.ts";
import type { AssetPaths } from "./assets.ts";
import type { Content } from "./files.ts";

export interface PageData extends Site, Pick<Content, "saveToken"> {
  assets: AssetPaths;
}

/** Adds to the site without running its lazy getters. */
export function pageData(site: Site, more: Omit<PageData, keyof Site>): PageData {
  return Object.assign(Object.create(site), more);
}

interface Request {
  answer?: PageData;
}

const channelFor = ({ dir, base }: SiteOptions) => channel(`findings:${dir}:${base}`);

/** Answers the pages with whatever `content` then holds, until the returned function is called. */
export function offerSite(options: SiteOptions, content: Content): () => void {
  const requests = channelFor(options);
  const respond = (request: unknown): void => {
    (request as Request).answer = pageData(content.site, {
      assets: content.assets.paths,
      saveToken: content.saveToken,
    });
  };
  requests.subscribe(respond);
  return () => requests.unsubscribe(respond);
}

/** The `currentSite` of the virtual module. */
export async function siteReader(options: SiteOptions, assets: AssetPaths): Promise<() => PageData> {
  const requests = channelFor(options);
  if (requests.hasSubscribers) {
    return () => {
      const request: Request = {};
      requests.publish(request);
      return request.answer as PageData;
    };
  }
  // A channel ends at its thread, so each worker of Astro's `parallelPrerender` gathers the site for itself.
  const { gatherSite } = await import("../site.ts");
  const own = pageData(await gatherSite(options, { refuseErrors: true }), { assets });
  return () => own;
}
