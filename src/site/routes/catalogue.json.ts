import { currentSite } from "virtual:findings/site";
import type { APIRoute } from "astro";
import { catalogueJson } from "../../export/json.ts";

export const GET: APIRoute = () => Response.json(catalogueJson(currentSite().catalogue));
