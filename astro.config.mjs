import { defineConfig } from "astro/config";
import { findings } from "./src/site/integration.ts";

// For work on the site itself: `npx astro dev` reloads pages and styles too. The bin uses the same integration.
export default defineConfig({
  outDir: "site",
  integrations: [findings({ dir: "findings" })],
});
