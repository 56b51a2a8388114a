import { recordPage } from "../../src/site/data/record-page.ts";
import { gatherSite } from "../../src/site/site.ts";

/** What each record's page would show, by id, without building a site. */
export async function recordPages(project, options = {}) {
  const site = await gatherSite({ dir: project.path("findings"), ...options }, { refuseErrors: false });
  return Object.fromEntries(site.catalogue.records.map((record) => [record.id, recordPage(site, record)]));
}
