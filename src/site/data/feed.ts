import type { Runtime } from "../../catalogue/model/model.ts";
import { atomFeed } from "../../triage/feed.ts";
import type { Site } from "../site.ts";

export function feedResponse({ catalogue, history, today, at, origin = "" }: Site, runtime?: Runtime): Response {
  const addresses = { home: origin + at.base, self: origin + at.feed(runtime?.name) };
  const xml = atomFeed(catalogue, history, { ...addresses, today, runtime });
  return new Response(xml, { headers: { "content-type": "application/atom+xml" } });
}
