import { defineConfig } from "astro/config";
import findings from "./src/site/integration/index.ts";

// For work on the site itself: `npx astro dev` follows edits to pages, scripts and styles too.
export default defineConfig({ outDir: "site", integrations: [findings()] });
