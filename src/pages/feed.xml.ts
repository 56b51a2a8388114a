import type { APIRoute } from "astro";
import { currentSite } from "../site/current.ts";
import { feedResponse } from "../site/data/feed.ts";

export const GET: APIRoute = () => feedResponse(currentSite());
