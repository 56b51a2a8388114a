/** For each row of the decision log, what its text filter looks in. */
import { currentSite } from "virtual:findings/site";
import type { APIRoute } from "astro";
import { wordsOf } from "../../../catalogue/query/table.ts";

export const GET: APIRoute = () => Response.json(currentSite().catalogue.decisions.map(wordsOf));
