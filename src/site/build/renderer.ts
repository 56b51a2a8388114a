/**
 * Renders the routes with Astro's runtime alone, which needs neither Vite nor the compiler. scripts/prebuild.js bundles
 * this file with them, where it also stands for the virtual module. Other files import only its types.
 */
/// <reference types="vite/client" />
import { createRenderer } from "@astrojs/runtime/render";
import type { GetStaticPathsItem } from "astro";
import type { PageData } from "../integration/channel.ts";

export interface RouteModule {
  default?: Parameters<typeof astro.renderToResponse>[0];
  GET?(page: GetStaticPathsItem): Response | Promise<Response>;
  getStaticPaths?(): GetStaticPathsItem[];
}

/** By `./` and the path under routes/. */
export const routes = import.meta.glob<RouteModule>("./**/*.{astro,js}", { base: "../routes/", eager: true });

const astro = createRenderer();

let shown: PageData;

export const currentSite = (): PageData => shown;

export function pathsOf(route: RouteModule, site: PageData): GetStaticPathsItem[] {
  shown = site;
  return route.getStaticPaths?.() ?? [{ params: {} }];
}

/** One page at a time, since it reads `site` through `currentSite`. */
export async function render(
  route: RouteModule,
  page: GetStaticPathsItem,
  url: string,
  site: PageData,
): Promise<Uint8Array> {
  shown = site;
  const response = route.default
    ? await astro.renderToResponse(route.default, { props: page.props, request: new Request(url), partial: true })
    : ((await route.GET?.(page)) as Response);
  return new Uint8Array(await response.arrayBuffer());
}
