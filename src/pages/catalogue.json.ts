import type { APIRoute } from "astro";
import { catalogueJson } from "../export/json.ts";
import { currentSite } from "../site/current.ts";

export const GET: APIRoute = () => Response.json(catalogueJson(currentSite().catalogue));
