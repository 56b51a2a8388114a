import { currentSite } from "virtual:findings/site";
import type { APIRoute } from "astro";
import { feedResponse } from "../../../data/feed.ts";

export function getStaticPaths() {
  return currentSite().catalogue.runtimes.map((runtime) => ({ params: { name: runtime.name }, props: { runtime } }));
}

export const GET: APIRoute = ({ props }) => feedResponse(currentSite(), props.runtime);
