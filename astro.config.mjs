// For work on the site itself: `npx astro dev` follows edits to pages, scripts and styles too.
import { resolve } from "node:path";
import { defineConfig } from "astro/config";
import fastGlob from "fast-glob";
import { bundleClient } from "./scripts/prebuild.js";
import { SCRIPTS } from "./src/site/integration/assets.ts";
import findings from "./src/site/integration/index.ts";

/** Astro starts again when a watched file changes, and so runs this hook again. */
const freshClient = {
  name: "fresh-client",
  hooks: {
    async "astro:config:setup"({ command, addWatchFile }) {
      if (command !== "dev") return;
      for (const file of fastGlob.sync("src/site/{client,styles}/**")) addWatchFile(resolve(file));
      await bundleClient(SCRIPTS);
    },
  },
};

export default defineConfig({ outDir: "site", integrations: [freshClient, findings()] });
