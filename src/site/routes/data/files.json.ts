/** For each row of the table, the files of its defect sites. The browser fetches it for a filter by path. */
import { currentSite } from "virtual:findings/site";
import type { APIRoute } from "astro";
import { filesByFinding } from "../../../catalogue/model/cited-files.ts";

export const GET: APIRoute = () => {
  const { catalogue, citedFiles } = currentSite();
  const files = filesByFinding(citedFiles);
  return Response.json(catalogue.findings.map((finding) => files.get(finding) ?? []));
};
