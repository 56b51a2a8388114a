import { currentSite } from "virtual:findings/site";
import type { APIRoute } from "astro";
import { feedResponse } from "../data/feed.ts";

export const GET: APIRoute = () => feedResponse(currentSite());
