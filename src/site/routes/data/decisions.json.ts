/** The decision log's table, for a log too long to hold it in its page. */
import { currentSite } from "virtual:findings/site";
import type { APIRoute } from "astro";
import { decisionTable } from "../../data/decision-log.ts";

export const GET: APIRoute = () => Response.json(decisionTable(currentSite()));
