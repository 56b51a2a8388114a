import type { APIRoute } from "astro";
import { currentSite } from "../../../site/current.ts";
import { feedResponse } from "../../../site/data/feed.ts";

export function getStaticPaths() {
  return currentSite().catalogue.runtimes.map((runtime) => ({ params: { name: runtime.name }, props: { runtime } }));
}

export const GET: APIRoute = ({ props }) => feedResponse(currentSite(), props.runtime);
